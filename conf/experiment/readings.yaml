# @package _global_
# What each open reading of RankTopic is worth, and ξ=0 at equal iterations.
defaults:
  - override /task: clustering

variants:
  rank_sums_overall: {rank_sum: overall}
  renormalised_once: {renormalise: false}
  phi_carried_over: {restart: false}
  stop_per_token: {stop: token}
  rounds_300: {max_rounds: 300}
  equal_iterations: {protocol: {equal_iterations: true}}

hydra:
  sweeper:
    params:
      dataset: citeseer,cora
      model: ranktopic
      variant: default,rank_sums_overall,renormalised_once,phi_carried_over,stop_per_token,rounds_300,equal_iterations
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
