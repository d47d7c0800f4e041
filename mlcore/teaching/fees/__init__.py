"""Learning to quote an amount: what wrong means, ways of getting less wrong, and fair marking."""
