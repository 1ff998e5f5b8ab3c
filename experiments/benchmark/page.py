"""A table of timings, with the machine that they were taken on."""

import platform
from pathlib import Path

import numba
import pandas as pd
from llvmlite.binding import get_host_cpu_name

from topicweave.replication.report.summary import markdown


def write_table(table: pd.DataFrame, title: str, note: str, path: Path) -> None:
    """Write a Markdown page, and show it."""
    machine = (
        f"{numba.get_num_threads()} threads of a {get_host_cpu_name()} CPU, {platform.system()}, "
        f"Python {platform.python_version()}, Numba {numba.__version__}."
    )
    method = "See [the method](../../docs/performance.md)."
    page = f"# {title}\n\n{note}\n{machine} {method}\n\n{markdown(table.fillna(''))}\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")
    print(page)
