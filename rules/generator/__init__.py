"""Makes droids to order from roles, which are data. Randomness comes in as a Source."""
