# @package _global_
# RankTopic's Figures 6, 12 and 13: 10-fold perplexity, PMI and top words, by model.
defaults:
  - override /task: perplexity

keep: metric != 'word' or (topics == 10 and seed == 0 and dataset != 'twitter')

hydra:
  sweeper:
    params:
      dataset: arnetminer,twitter
      model: plsa,lda,itopic,rtm,ranktopic,weavetopic
      model.n_components: 10,20,30,40,50
      seed: "[0,1,2,3,4],[5,6,7,8,9]"
