# @package _global_
# RankTopic's Table I and Figures 8 and 10: clustering and classification, by model.
defaults:
  - override /task: [clustering, blocks, classification]

keep: >-
  metric not in ['density', 'boundary'] or (seed == 0 and dataset in ['citeseer', 'builtin', 'own'])

hydra:
  sweeper:
    params:
      dataset: citeseer,cora,twitter,cornell,texas
      model: plsa,lda,itopic,topicalrank,rtm,ranktopic,weavetopic
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
