"""Completes generated droids, and ranks the chassis and directives for a crafter."""
