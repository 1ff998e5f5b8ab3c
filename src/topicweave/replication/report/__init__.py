"""Measurements in; figures, tables, verdicts and one page out. Nothing here needs the data."""
