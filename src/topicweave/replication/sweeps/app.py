"""The Hydra application, and what its sweeper does before and during a sweep."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import hydra
import pandas as pd
from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from tqdm import tqdm

from topicweave.progress import repeating
from topicweave.replication.sweeps.cell import Cell
from topicweave.replication.sweeps.measurements import MEASUREMENTS, write_measurements

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the configs inside the package; a checkout keeps them at its top.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parents[1] / "conf"


def checked_cells(config: DictConfig) -> list[Cell]:
    """This config's cell for each of its seeds, or an exit that names what is wrong with it."""
    try:
        plain: Any = OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
        seeds = plain["seed"] if isinstance(plain["seed"], list) else [plain["seed"]]
        return [Cell(plain, seed) for seed in seeds]
    except (ValueError, TypeError, ImportError, OSError, OmegaConfBaseException) as error:
        sys.exit(f"Error: {error}")


def run_job(config: DictConfig) -> pd.DataFrame:
    """Measure a job's cells, and write their rows to its folder."""
    job = HydraConfig.get()
    table = pd.concat(cell.measure(list(job.overrides.task)) for cell in checked_cells(config))
    write_measurements(table, Path(job.runtime.output_dir) / MEASUREMENTS)
    if job.mode == RunMode.RUN:
        print(table.to_string(index=False))
    return table


@contextmanager
def progress(folder: Path, total: int) -> Iterator[None]:
    """Count the jobs' files as they appear, which works for any launcher."""
    began = time.time() - 0.01

    def count() -> None:
        done = sum(file.stat().st_mtime >= began for file in folder.glob(f"*/{MEASUREMENTS}"))
        bar.update(done - bar.n)

    with tqdm(total=total, desc=str(folder), unit="job", mininterval=1) as bar, repeating(count):
        yield


def main() -> None:
    """Run the cell or the sweep that the command line describes."""
    hydra.main(str(CONF), "config", version_base="1.3")(run_job)()
