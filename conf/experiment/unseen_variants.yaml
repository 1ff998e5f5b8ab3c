# @package _global_
# The same accuracy under Eq. 7 as printed, by stochastic EM, and with λ₁=1.
defaults:
  - override /task: unseen

variants:
  printed: {scale_by_length: false}
  stochastic: {solver: stochastic}
  fully_labelled: {lambda1: 1.0}

hydra:
  sweeper:
    params:
      dataset: euro
      model: hierarchical
      variant: printed,stochastic,fully_labelled
      seed: "[0,1,2],[3,4]"
