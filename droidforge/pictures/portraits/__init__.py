"""Portraits that players upload, which take the place of a droid's drawing."""
