"""The arithmetic of the ball lesson."""
