"""Timings, which do not repeat and so stay out of `dvc repro`."""
