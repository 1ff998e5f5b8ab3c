defaults:
  - _self_
  - task: clustering
  - dataset: builtin
  - model: ranktopic
  - experiment: null
  - override hydra/launcher: joblib
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

seed: 0  # of the model; it also picks the fold. A list is run in one job, which spares Hydra time
noise: 0.0  # share of the links that are pointed at a random document
variant: default
variants:  # named changes to a model's parameters, each made where the model has the parameter
  default: {}
keep: null  # a pandas query that picks the rows to keep

work: ${oc.env:TOPICWEAVE_WORK,.}  # its data/ holds raw and prepared data, and finished cells
names:
  dataset: ${hydra:runtime.choices.dataset}
  model: ${hydra:runtime.choices.model}

hydra:
  output_subdir: null
  sweeper:
    _target_: hydra_plugins.topicweave_sweeper.CheckingSweeper
