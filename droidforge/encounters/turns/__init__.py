"""Initiative, turns and rounds."""
