"""Reads d20 stat blocks: as the books print them, and as our own posts do."""
