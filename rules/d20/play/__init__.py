"""A d20 droid at the table: what it tracks, and what it rolls."""
