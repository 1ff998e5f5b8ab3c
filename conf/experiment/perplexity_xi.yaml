# @package _global_
# RankTopic's Figures 5 and 11: 10-fold perplexity and PMI, by ξ.
defaults:
  - override /task: perplexity

keep: metric not in ['word', 'perplexity_unmixed', 'dropped_tokens']

hydra:
  sweeper:
    params:
      dataset: arnetminer,twitter
      model: ranktopic
      model.n_components: 10,20,30,40,50
      model.xi: 0.0,0.1,0.3,0.5,0.7,0.9,1.0
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
