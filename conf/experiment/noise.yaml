# @package _global_
# Clustering as links are rewired at random.
defaults:
  - override /task: clustering

keep: metric == 'nmi'

hydra:
  sweeper:
    params:
      dataset: cora,citeseer
      model: itopic,topicalrank,rtm,ranktopic,weavetopic
      noise: 0.0,0.25,0.5,0.75,1.0
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
