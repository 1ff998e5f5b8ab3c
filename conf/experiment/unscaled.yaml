# @package _global_
# The SVM on topic shares that are not standardised.
defaults:
  - override /task: classification

task:
  classification: {shares: [0.1, 0.5], standardise: false}

hydra:
  sweeper:
    params:
      dataset: citeseer,cora
      model: ranktopic
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
