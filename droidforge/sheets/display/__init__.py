"""Laying out a Result, and putting a Document into words."""
