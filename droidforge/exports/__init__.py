"""A droid in the formats that other tools read."""
