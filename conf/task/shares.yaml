shares:
  _target_: topicweave.replication.tasks.describing.shares
