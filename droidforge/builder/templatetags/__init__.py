"""The template tags that the builder's pages are written with."""
