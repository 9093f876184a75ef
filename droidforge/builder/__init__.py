"""The live builder, with one module a game."""
