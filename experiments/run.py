"""Run a Hydra sweep: python experiments/run.py -m dataset=cora model.xi=0.1,0.5,0.9"""

from topicweave.replication.sweeps.app import main

if __name__ == "__main__":
    main()
