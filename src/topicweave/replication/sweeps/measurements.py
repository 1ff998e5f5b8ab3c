"""The file in which a job, a sweep or an experiment leaves what it measured."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from topicweave.writing import written_whole

MEASUREMENTS = "measurements.csv"


def write_measurements(table: pd.DataFrame, path: Path) -> None:
    """Write rows whole or not at all, at a precision that float32 fits can back."""
    last = ["seed", "metric", "at", "value"]
    with written_whole(path) as draft:
        columns = [*table.columns.drop(last), *last]
        table[columns].to_csv(draft, index=False, float_format="%.6g", lineterminator="\n")


def gather(files: Iterable[Path], target: Path) -> None:
    """Join sweeps' measurements into one file."""
    write_measurements(pd.concat(pd.read_csv(f, dtype=str, na_filter=False) for f in files), target)
