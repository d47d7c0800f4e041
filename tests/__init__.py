"""A package, so that no library's stray `tests` folder hides this one."""
