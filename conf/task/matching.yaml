matching:
  _target_: topicweave.replication.tasks.hierarchy.matching
