"""Finding passages: by a Boolean query, by a ranking of their words, and by their meaning."""
