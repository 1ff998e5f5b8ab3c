"""Join each experiment's sweeps, runs/EXPERIMENT/MODEL, into results/measurements."""

from pathlib import Path

from topicweave.replication.sweeps.experiments import gather

if __name__ == "__main__":
    for folder in sorted(Path("runs").iterdir()):
        sweeps = sorted(folder.glob("*/measurements.csv"))
        gather(sweeps, Path("results/measurements", f"{folder.name}.csv"))
