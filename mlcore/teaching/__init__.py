"""Each lesson's arithmetic, under the lesson's own name."""
