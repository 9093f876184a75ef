"""Droid costs and DCs for the Star Wars d20 game."""
