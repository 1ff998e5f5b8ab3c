# @package _global_
# RankTopic's Figures 1 and 2: the six documents.
defaults:
  - override /task: shares

hydra:
  sweeper:
    params:
      dataset: example
      model: plsa,itopic,ranktopic
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
