completion:
  _target_: topicweave.replication.tasks.generalisation.completion
