"""Validating, reading and editing any declared model."""
