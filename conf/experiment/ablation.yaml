# @package _global_
# What each ingredient of WeaveTopic buys in clustering.
defaults:
  - /ingredients@_global_
  - override /task: clustering

keep: metric in ['nmi', 'ncut']

hydra:
  sweeper:
    params:
      dataset: cora,citeseer,cornell,texas
      model: weavetopic
      variant: default,start_alone,random_start,without_diffusion,without_anchor,without_link_prior,without_smoothing,trust_fixed_at_3,without_links
      seed: "[0,1,2,3,4,5,6,7,8,9]"
