"""The arithmetic of the bias lesson."""
