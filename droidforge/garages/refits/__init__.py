"""Refits beyond the builder: purchases made in play, and the list of changes on a sheet."""
