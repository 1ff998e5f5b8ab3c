"""Prepare the named data sets in data/prepared: python experiments/prepare.py cora citeseer"""

import sys
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from topicweave.replication.sweeps.datasets import load, prepare

if __name__ == "__main__":
    for name in sys.argv[1:]:
        config = OmegaConf.create({"work": ".", "it": OmegaConf.load(f"conf/dataset/{name}.yaml")})
        dataset: Any = OmegaConf.to_container(config.it, resolve=True)
        corpus, _ = load(prepare(dataset, Path("data/prepared", name)))
        n_documents, n_words = corpus.counts.shape
        print(f"{name}: {n_documents} documents, {n_words} words, {corpus.links.nnz} links")
