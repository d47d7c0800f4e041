"""The arithmetic of the land lesson."""
