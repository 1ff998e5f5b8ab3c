# @package _global_
# Perplexity on unseen documents, as the paper words it.
defaults:
  - override /task: completion

hydra:
  sweeper:
    params:
      dataset: arnetminer,twitter
      model: plsa,lda,itopic,rtm,ranktopic,weavetopic
      model.n_components: 10
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
