"""Running Hydra sweeps, one resumable cell at a time."""
