"""Statistics on arrays, under their standard names."""
