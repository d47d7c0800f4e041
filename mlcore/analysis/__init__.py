"""A table to an Analysis: a line for an amount, or a vote of neighbours for a category."""
