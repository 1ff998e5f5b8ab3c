# @package _global_
# Figures 7 and 9 again, with Γ summing to 1 overall, as Algorithm 1 prints it.
defaults:
  - override /task: [clustering, classification]

keep: metric in ['ncut', 'modularity', 'nmi', 'accuracy']
model: {rank_sum: overall}

hydra:
  sweeper:
    params:
      dataset: citeseer,cora
      model: ranktopic
      model.xi: 0.0,0.1,0.3,0.5,0.7,0.9,1.0
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
