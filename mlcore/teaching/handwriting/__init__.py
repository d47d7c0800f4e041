"""The arithmetic of the handwriting lesson."""
