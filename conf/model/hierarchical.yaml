defaults:
  - override /task@_global_.task: matching

_target_: topicweave.models.hierarchical.HierarchicalTopics
lambda1: 0.15
lambda2: 0.2
scale_by_length: true
solver: exact
max_iter: 50
