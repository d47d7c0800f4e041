"""Presenting: running orders, and the screens for the projector, the speaker and the people in the room."""
