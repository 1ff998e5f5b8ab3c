# @package _global_
# RankTopic's time for a fixed number of iterations, as words and links grow.
defaults:
  - override /task: timing

model: {tol: 0, max_iter: 5, max_rounds: 5}

hydra:
  sweeper:
    params:
      dataset: planted
      model: ranktopic
      dataset.links_per_document: 3,30
      dataset.n_documents: 2000,4000,8000,16000
      seed: "[0,1,2]"
