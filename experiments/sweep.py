"""Run the pipeline's Hydra sweeps of one model: python experiments/sweep.py MODEL"""

import sys

from topicweave.replication.sweeps.experiments import run_model

if __name__ == "__main__":
    run_model(sys.argv[1])
