"""Bytes to a Table. Arrow and its buffers stay in this package."""
