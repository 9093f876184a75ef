"""Androids for Dark Future, from the Future Highways fan rules."""
