"""Fetch and verify every public file into data/raw."""

import sys
from pathlib import Path

from topicweave.corpus.sources import fetch_all
from topicweave.errors import InputError

if __name__ == "__main__":
    try:
        print(len(fetch_all("", Path("data/raw"))), "files verified")
    except InputError as error:
        sys.exit(f"Error: {error}")
