"""Dice codes, sources of randomness, and the rolls that make a droid."""
