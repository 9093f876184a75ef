"""Units: droids on the table, each with a log of what has happened to it."""
