"""The search for the most accurate model that can still be read."""
