"""The answer to "check someone's predictions". Nothing is refitted: they are judged as they were given."""
