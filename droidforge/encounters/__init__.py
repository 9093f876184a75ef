"""A GM's encounter: units in order, with their turns and rounds."""
