# @package _global_
# Do links lower perplexity, or only more iterations? ξ=0 at RankTopic's, and PLSA converged.
defaults:
  - override /task: perplexity

keep: metric in ['perplexity', 'iterations']
variants:
  equal_iterations: {protocol: {equal_iterations: true}}
  converged_plsa: {xi: 0.0, tol: 1.0e-6, max_rounds: 1}

hydra:
  sweeper:
    params:
      dataset: arnetminer,twitter
      model: ranktopic
      model.n_components: 10,50
      variant: equal_iterations,converged_plsa
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
