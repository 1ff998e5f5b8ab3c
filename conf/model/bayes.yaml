defaults:
  - override /task@_global_.task: unseen

_target_: topicweave.replication.baselines.classifiers.Classifier
method: bayes
