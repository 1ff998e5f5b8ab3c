# @package _global_
# Table I with every model run to convergence.
defaults:
  - override /task: clustering

variant: converged
variants:
  converged: {tol: 1.0e-6, max_iter: 1000, max_rounds: 1000}

hydra:
  sweeper:
    params:
      dataset: citeseer,cora,twitter
      model: plsa,lda,itopic,topicalrank,rtm,ranktopic
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
