"""Files to take away. Users' text stays text in all of them."""
