"""The arithmetic of the rules lesson."""
