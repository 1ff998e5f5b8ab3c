"""Make a table and a plot of a sweep: python experiments/collect.py [FOLDER, or the latest]"""

import sys
from pathlib import Path

from topicweave.errors import InputError
from topicweave.replication.report.collect import collect

if __name__ == "__main__":
    latest = max(Path("multirun").glob("*/*"), default=Path("multirun"))
    folder = Path(sys.argv[1]) if sys.argv[1:] else latest
    try:
        print(collect(folder), f"Wrote table.csv, plot.png and plot.pdf in {folder}", sep="\n\n")
    except InputError as error:
        sys.exit(f"Error: {error}")
