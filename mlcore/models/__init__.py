"""Models of one column of a table, behind one interface."""
