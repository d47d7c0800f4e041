"""Finding passages: by a Boolean query, and by a ranking that learns which words go together."""
