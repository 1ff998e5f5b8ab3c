"""Hydra's grid sweeper, which also checks all cells first, shows progress and joins the rows.

Hydra takes sweepers from this namespace only, and every Hydra program on the machine imports it.
So topicweave itself is imported late.
"""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from hydra._internal.core_plugins import basic_sweeper
from hydra.core.hydra_config import HydraConfig
from omegaconf import open_dict


class CheckingSweeper(basic_sweeper.BasicSweeper):
    """Leaves a whole sweep's `measurements.csv` in its folder, or none if a cell failed."""

    def sweep(self, arguments: list[str]) -> Any:
        import pandas as pd

        from topicweave.replication.sweeps.measurements import MEASUREMENTS, write_measurements

        assert self.config is not None
        self._folder = Path(self.config.hydra.sweep.dir)
        (self._folder / MEASUREMENTS).unlink(missing_ok=True)
        with ExitStack() as self._display:
            batches = super().sweep(arguments)
        tables = [job.return_value for batch in batches for job in batch]
        write_measurements(pd.concat(tables), self._folder / MEASUREMENTS)
        return batches

    def validate_batch_is_legal(self, batch: Sequence[Sequence[str]]) -> None:
        """Composing is slow, so each setting is tried with one seed, and each seed once."""
        from topicweave.replication.sweeps.app import checked_cells, progress

        assert self.hydra_context is not None and self.config is not None
        seen: set[tuple[str, ...]] = set()
        for overrides in batch:
            seed = tuple(item for item in overrides if item.startswith("seed="))
            setting = tuple(item for item in overrides if item not in seed)
            if not {seed, setting} <= seen:
                seen |= {seed, setting}
                config = self.hydra_context.config_loader.load_sweep_config(
                    self.config, list(overrides)
                )
                HydraConfig.instance().set_config(config)
                with open_dict(config):
                    del config["hydra"]
                checked_cells(config)
        self._display.enter_context(progress(self._folder, len(batch)))
