unseen:
  _target_: topicweave.replication.tasks.hierarchy.unseen
