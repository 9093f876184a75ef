"""The DroidForge site."""
