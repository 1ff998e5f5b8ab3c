"""Sweeps of tasks give tidy measurements; the report turns them into figures and verdicts."""
