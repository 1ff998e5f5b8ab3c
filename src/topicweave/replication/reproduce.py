"""Running a set of experiments and drawing them, without DVC."""

from collections.abc import Sequence
from pathlib import Path

from topicweave.replication.programme import measure
from topicweave.replication.report.build import build
from topicweave.replication.sweeps.experiments import plan, run_experiment
from topicweave.replication.sweeps.measurements import write_measurements


def reproduce(name: str, overrides: Sequence[str], out: Path) -> Path:
    """Run the experiments that `name` stands for, all under `out`; return the report's path."""
    files = [
        run_experiment(experiment, [*settings, *overrides], out)
        for experiment, settings in plan(name).items()
    ]
    if name == "all":
        files.append(out / "measurements" / "programme.csv")
        write_measurements(measure(out / "data" / "raw"), files[-1])
    build(files, out / "report.md", whole=name == "all")
    return out / "report.md"
