"""Saved droids: revisions, sheets and sharing."""
