"""A droid's play page. It stands above `play` and `encounters`, since it shows both the unit and its encounter."""
