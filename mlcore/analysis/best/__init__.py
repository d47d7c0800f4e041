"""What the search found, as a result that can be read, checked and used."""
