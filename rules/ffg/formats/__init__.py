"""Exports for other FFG tools, and the reader of FFG stat blocks."""
