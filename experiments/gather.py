"""Join each experiment's sweeps, runs/MODEL/EXPERIMENT, into results/measurements."""

from pathlib import Path

from topicweave.replication.sweeps.experiments import experiment_names, gather

if __name__ == "__main__":
    for name in [*experiment_names(), "programme"]:
        sweeps = sorted(Path("runs").glob(f"*/{name}/measurements.csv"))
        gather(sweeps, Path("results/measurements", f"{name}.csv"))
