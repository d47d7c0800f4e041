"""The arithmetic of the income lesson."""
