timing:
  _target_: topicweave.replication.tasks.timing.timing
  repeats: 3
