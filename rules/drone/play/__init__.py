"""A drone at the table: what it tracks, and what it rolls."""
