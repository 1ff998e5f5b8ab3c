"""Compiled loops over sparse arrays. Nothing here knows of a model."""
