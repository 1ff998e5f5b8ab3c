# @package _global_
# tomotopy's LDA on the same folds.
defaults:
  - override /task: perplexity

keep: metric in ['perplexity', 'pmi_mean']

hydra:
  sweeper:
    params:
      dataset: arnetminer
      model: tomotopy
      model.n_components: 10,50
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
