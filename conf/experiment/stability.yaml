# @package _global_
# Whether each topic's top documents are stable and on topic.
defaults:
  - override /task: stability

hydra:
  sweeper:
    params:
      dataset: arnetminer
      model: lda,topicalrank,ranktopic,weavetopic
      model.n_components: 20
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
