# @package _global_
# Condition 3 ends fits with a large ξ early. This runs all their rounds.
defaults:
  - override /task: clustering
model: {stop: never}
hydra:
  sweeper:
    params:
      dataset: citeseer,cora
      model: ranktopic
      model.xi: 0.5,0.7,0.9,1.0
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
