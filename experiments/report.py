"""Redraw results/ from results/measurements. This needs no data."""

from pathlib import Path

from topicweave.replication.report.build import build
from topicweave.replication.report.headlines import write_headlines

if __name__ == "__main__":
    build(sorted(Path("results/measurements").glob("*.csv")), Path("results/README.md"), whole=True)
    write_headlines(Path("results"))
