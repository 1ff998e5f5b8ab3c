"""Join each experiment's sweeps, one for each model, into results/measurements."""

from pathlib import Path

from topicweave.replication.sweeps.app import MEASUREMENTS
from topicweave.replication.sweeps.experiments import experiment_names, gather, run_folder

if __name__ == "__main__":
    for name in [*experiment_names(), "programme"]:
        sweeps = sorted(Path().glob(str(run_folder("*", name) / MEASUREMENTS)))
        gather(sweeps, Path("results/measurements", f"{name}.csv"))
