"""Recipe lines read as quantity, unit and name: by written rules, and by a tagger that learns from examples."""
