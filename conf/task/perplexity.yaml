perplexity:
  _target_: topicweave.replication.tasks.generalisation.held_out_tokens
