"""The pages of a garage."""
