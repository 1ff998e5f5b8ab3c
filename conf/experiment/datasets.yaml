# @package _global_
# The size of each data set.
defaults:
  - override /task: size

hydra:
  sweeper:
    params:
      dataset: cora,citeseer,arnetminer,twitter,cornell,texas,euro
      model: plsa
      seed: 0
