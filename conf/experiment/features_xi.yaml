# @package _global_
# RankTopic's Figures 7 and 9: clustering and classification, by ξ.
defaults:
  - override /task: [clustering, classification]

hydra:
  sweeper:
    params:
      dataset: citeseer,cora,twitter
      model: ranktopic
      model.xi: 0.0,0.1,0.3,0.5,0.7,0.9,1.0
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
