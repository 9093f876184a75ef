"""Droid crafting in Fantasy Flight's Star Wars game."""
