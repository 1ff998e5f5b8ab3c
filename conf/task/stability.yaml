stability:
  _target_: topicweave.replication.tasks.ranking.stability
  sample: 0.9
