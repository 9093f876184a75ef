"""A d20 droid's levels, classes, skills and feats, and what a memory wipe leaves of them."""
