"""Finds the best design for a budget. docs/solver.md gives the method."""
