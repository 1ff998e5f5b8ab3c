# @package _global_
# The size of each network.
defaults:
  - override /task: size

hydra:
  sweeper:
    params:
      dataset: cora,citeseer,arnetminer,twitter,cornell,texas
      model: plsa
      seed: 0
