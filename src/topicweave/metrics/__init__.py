"""Measures of a fit: arrays in, numbers out."""
