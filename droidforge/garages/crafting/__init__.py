"""A garage as the crafter, in a game where droids are crafted: their figures, and what their attempts cost."""
