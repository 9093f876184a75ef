"""Reads stat blocks and other tools' files into Documents. Each game's reader is in its `formats/`."""
