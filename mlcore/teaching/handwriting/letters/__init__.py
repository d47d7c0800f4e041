"""Capital letters as pen strokes, and as the 20 × 20 pixels that a network reads."""
