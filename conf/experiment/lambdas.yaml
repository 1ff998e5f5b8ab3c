# @package _global_
# The hierarchy paper's Figure 2: 100 pairs of λ, dense where the rates change.
defaults:
  - override /task: matching

keep: metric in ['na', 'ns', 'perplexity']
variants:
  printed: {scale_by_length: false}

hydra:
  sweeper:
    params:
      dataset: euro
      model: hierarchical
      variant: default,printed
      model.lambda1: 0.0,0.05,0.1,0.125,0.15,0.175,0.2,0.3,0.5,1.0
      model.lambda2: 0.0,0.05,0.1,0.15,0.2,0.25,0.3,0.4,0.6,1.0
      seed: "[0,1,2]"
