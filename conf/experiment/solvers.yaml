# @package _global_
# The time of exact and of stochastic EM.
defaults:
  - override /task: timing

variants:
  printed: {scale_by_length: false}
  stochastic: {solver: stochastic}
  printed_stochastic: {scale_by_length: false, solver: stochastic}

hydra:
  sweeper:
    params:
      dataset: euro
      model: hierarchical
      variant: default,printed,stochastic,printed_stochastic
      seed: "[0,1,2],[3,4]"
