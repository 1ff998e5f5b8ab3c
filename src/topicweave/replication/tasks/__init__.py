"""What to measure. A task takes a `Trial` and its own settings, and yields `Row`s."""
