"""Measure `topicweave place` and `topicweave sessions` on the EURO programmes."""

from pathlib import Path

from topicweave.replication.programme import measure
from topicweave.replication.sweeps.app import write_measurements

if __name__ == "__main__":
    write_measurements(measure(Path("data/raw")), Path("runs/place/programme/measurements.csv"))
