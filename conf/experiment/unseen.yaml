# @package _global_
# 5-fold accuracy on unseen abstracts, which the paper never measured.
defaults:
  - override /task: unseen

hydra:
  sweeper:
    params:
      dataset: euro
      model: hierarchical,centroid,svm,bayes
      seed: "[0,1,2],[3,4]"
