# @package _global_
# What each ingredient of WeaveTopic buys in perplexity and PMI.
defaults:
  - /ingredients@_global_
  - override /task: perplexity

keep: metric in ['perplexity', 'pmi_mean']

hydra:
  sweeper:
    params:
      dataset: arnetminer
      model: weavetopic
      model.n_components: 10
      variant: default,start_alone,random_start,without_diffusion,without_anchor,without_link_prior,without_smoothing,trust_fixed_at_3,without_links
      seed: "[0,1,2,3,4,5,6,7,8,9]"
