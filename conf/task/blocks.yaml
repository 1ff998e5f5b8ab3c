blocks:
  _target_: topicweave.replication.tasks.clustering.blocks
  n_bins: 48
