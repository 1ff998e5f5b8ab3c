clustering:
  _target_: topicweave.replication.tasks.clustering.clustering
