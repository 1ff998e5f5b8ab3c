"""Measurements in; figures, tables and a page out. No data set is needed."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import jinja2
import matplotlib
import pandas as pd

from topicweave.replication.report import (
    beyond_figures,
    hierarchy_claims,
    hierarchy_figures,
    ranktopic_claims,
    ranktopic_figures,
    tables,
)
from topicweave.replication.report.drawing import STYLE, save
from topicweave.replication.report.summary import markdown
from topicweave.replication.report.tidy import Measurements, NothingToShow, read

T = TypeVar("T")
FIGURES: dict[str, Any] = (
    ranktopic_figures.FIGURES | hierarchy_figures.FIGURES | beyond_figures.FIGURES
)
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def build(files: Iterable[Path], page: Path, *, whole: bool) -> None:
    """Write `page`, with figures/ and tables/ beside it, from these experiments' measurements.

    The `whole` report judges the papers' claims, so it needs every experiment on the real data.
    Otherwise the page shows whatever the measurements allow.
    """
    measurements, folder = {path.stem: read(path) for path in files}, page.parent
    (folder / "tables").mkdir(parents=True, exist_ok=True)
    figures = []
    with matplotlib.rc_context(STYLE):
        for stem, figure in _made(FIGURES, measurements):
            save(figure, folder / "figures" / stem)
            figures.append(stem)
    shown = dict(_made(tables.TABLES, measurements))
    if "table1_text" in shown:
        write_csv(tables.table1(measurements["features"]), folder / "tables" / "table1.csv")
        _write(markdown(shown["table1_text"]) + "\n", folder / "tables" / "table1.md")
        latex = shown["table1_text"].to_latex(index=False, escape=True).replace("±", r"$\pm$")
        _write(latex, folder / "tables" / "table1.tex")
    if whole:
        claims = pd.DataFrame(
            [*ranktopic_claims.claims(measurements), *hierarchy_claims.claims(measurements)]
        )
        write_csv(claims, folder / "tables" / "claims.csv")
        shown["verdicts"] = claims.drop(columns="evidence").rename(columns=str.capitalize)
        shown["evidence"] = claims[["claim", "evidence"]].rename(columns=str.capitalize)
    template = _PAGES.get_template("report.md.jinja" if whole else "gallery.md.jinja")
    texts = {key: markdown(table) for key, table in shown.items()}
    _write(template.render(tables=texts, figures=figures, measurements=measurements), page)


def _made(
    makers: dict[str, Callable[..., T]], measurements: Measurements
) -> Iterator[tuple[str, T]]:
    """What each maker gives, if the experiments that its parameters name have been measured."""
    for key, make in makers.items():
        wanted = inspect.signature(make).parameters
        if all(name in measurements or p.default is None for name, p in wanted.items()):
            with suppress(NothingToShow):
                yield key, make(**{name: measurements.get(name) for name in wanted})


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """The same bytes on every system."""
    _write(table.to_csv(index=False, lineterminator="\n"), path)


def _write(text: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
