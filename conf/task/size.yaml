size:
  _target_: topicweave.replication.tasks.describing.size
