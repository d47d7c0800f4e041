"""The arithmetic of the chance lesson."""
