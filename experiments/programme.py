"""Measure `topicweave place` and `topicweave sessions` on the EURO programmes."""

from pathlib import Path

from topicweave.replication.programme import measure
from topicweave.replication.sweeps.experiments import run_folder
from topicweave.replication.sweeps.measurements import MEASUREMENTS, write_measurements

if __name__ == "__main__":
    write_measurements(measure(Path("data/raw")), run_folder("place", "programme") / MEASUREMENTS)
