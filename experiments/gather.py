"""Join each experiment's sweeps, one for each model, into results/measurements."""

from pathlib import Path

from topicweave.replication.sweeps.experiments import experiment_names, run_folder
from topicweave.replication.sweeps.measurements import MEASUREMENTS, gather

if __name__ == "__main__":
    for name in [*experiment_names(), "programme"]:
        sweeps = sorted(Path().glob(str(run_folder("*", name) / MEASUREMENTS)))
        gather(sweeps, Path("results/measurements", f"{name}.csv"))
