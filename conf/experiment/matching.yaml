# @package _global_
# The hierarchy paper's Figures 1 and 3, at its λ, under both readings and solvers.
defaults:
  - override /task: [matching, size]

keep: metric in ['na', 'ns', 'perplexity'] or variant in ['default', 'printed']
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
