"""The crafter whom a garage keeps from droid to droid, and the record of what their attempts paid and earned."""
