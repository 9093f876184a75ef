"""Reads Saga Edition stat blocks. `reader.py` is the table of contents."""
