# fetch -> prepare -> one Hydra sweep for each experiment and model -> gather -> report
vars:
  - python: env PATH=".venv/bin:$PATH" python  # the project's environment, active or not
  - src: src/topicweave

stages:
  fetch:
    # Finished cells are kept in data/cache, so that a broken run resumes. Starting over drops them.
    cmd: rm -rf data/cache && ${python} experiments/fetch.py
    deps:
      - experiments/fetch.py
      - ${src}/corpus/sources.py
      - ${src}/corpus/sources.tsv
    outs:
      - data/raw: {cache: false}

  prepare:
    foreach: [cora, citeseer, arnetminer, twitter, cornell, texas, euro]
    do:
      cmd: ${python} experiments/prepare.py ${item}
      deps:
        - data/raw
        - conf/dataset/${item}.yaml
        - experiments/prepare.py
        - requirements.lock
        - ${src}/corpus
        - ${src}/replication/sweeps
      outs:
        - data/prepared/${item}: {cache: false}

  # RankTopic and its baselines
  count: &ranktopic
    matrix: {experiment: [datasets], model: [plsa]}
    cmd: >-
      ${python} experiments/run.py -m experiment=${item.experiment} model=${item.model}
      hydra.sweep.dir=runs/${item.experiment}/${item.model}
    deps:
      - conf/config.yaml
      - conf/dataset
      - conf/experiment/${item.experiment}.yaml
      - conf/model/${item.model}.yaml
      - conf/task
      - data/prepared/arnetminer
      - data/prepared/citeseer
      - data/prepared/cora
      - data/prepared/cornell
      - data/prepared/texas
      - data/prepared/twitter
      - experiments/run.py
      - requirements.lock
      - src/hydra_plugins
      - ${src}/corpus/example.py
      - ${src}/corpus/planted.py
      - ${src}/kernels
      - ${src}/metrics
      - ${src}/models/base.py
      - ${src}/models/checks.py
      - ${src}/models/itopic.py
      - ${src}/models/lda.py
      - ${src}/models/pagerank.py
      - ${src}/models/plsa.py
      - ${src}/models/ranktopic.py
      - ${src}/models/rtm.py
      - ${src}/models/topicalrank.py
      - ${src}/replication/baselines/gibbs.py
      - ${src}/replication/sweeps
      - ${src}/replication/tasks
    outs:
      - runs/${item.experiment}/${item.model}: {cache: false}
  illustrate:
    <<: *ranktopic
    matrix: {experiment: [example], model: [plsa, itopic, ranktopic]}
  cluster:
    <<: *ranktopic
    matrix:
      experiment: [features, converged]
      model: [plsa, lda, itopic, topicalrank, rtm, ranktopic]
  predict:
    <<: *ranktopic
    matrix: {experiment: [perplexity, completion], model: [plsa, lda, itopic, rtm, ranktopic]}
  vary:
    <<: *ranktopic
    matrix:
      experiment: [features_xi, printed_xi, unstopped_xi, perplexity_xi, perplexity_controls,
                   readings, unscaled, scaling]
      model: [ranktopic]

  # The hierarchy paper
  supervise: &hierarchy
    <<: *ranktopic
    matrix:
      experiment: [matching, lambdas, solvers, unseen, unseen_variants]
      model: [hierarchical]
    deps:
      - conf/config.yaml
      - conf/dataset/euro.yaml
      - conf/experiment/${item.experiment}.yaml
      - conf/model/${item.model}.yaml
      - conf/task
      - data/prepared/euro
      - experiments/run.py
      - requirements.lock
      - src/hydra_plugins
      - ${src}/kernels
      - ${src}/metrics
      - ${src}/models/base.py
      - ${src}/models/checks.py
      - ${src}/models/hierarchical.py
      - ${src}/models/tree.py
      - ${src}/replication/baselines/classifiers.py
      - ${src}/replication/sweeps
      - ${src}/replication/tasks
  classify:
    <<: *hierarchy
    matrix: {experiment: [unseen], model: [centroid, svm, bayes]}

  # Beyond the papers
  rewire:
    <<: *ranktopic
    matrix: {experiment: [noise], model: [itopic, topicalrank, rtm, ranktopic]}
  rank:
    <<: *ranktopic
    matrix: {experiment: [stability], model: [lda, topicalrank, ranktopic]}
  compare:
    <<: *ranktopic
    matrix: {experiment: [yardstick], model: [tomotopy]}
  weave:
    <<: *ranktopic
    matrix:
      experiment:
        [features, perplexity, completion, noise, stability, ablation, ablation_perplexity]
      model: [weavetopic]
    deps:
      - conf/config.yaml
      - conf/dataset
      - conf/experiment/${item.experiment}.yaml
      - conf/ingredients.yaml
      - conf/model/${item.model}.yaml
      - conf/task
      - data/prepared/arnetminer
      - data/prepared/citeseer
      - data/prepared/cora
      - data/prepared/cornell
      - data/prepared/texas
      - data/prepared/twitter
      - experiments/run.py
      - requirements.lock
      - src/hydra_plugins
      - ${src}/kernels
      - ${src}/metrics
      - ${src}/models/base.py
      - ${src}/models/checks.py
      - ${src}/models/kmeans.py
      - ${src}/models/pagerank.py
      - ${src}/models/spectral.py
      - ${src}/models/trust.py
      - ${src}/models/weavetopic.py
      - ${src}/replication/sweeps
      - ${src}/replication/tasks
  place:
    cmd: ${python} experiments/programme.py
    deps:
      - data/raw
      - experiments/programme.py
      - requirements.lock
      - ${src}/corpus
      - ${src}/kernels
      - ${src}/models/base.py
      - ${src}/models/checks.py
      - ${src}/models/hierarchical.py
      - ${src}/models/tree.py
      - ${src}/programme
      - ${src}/replication/programme.py
    outs:
      - runs/programme/all: {cache: false}

  gather:
    cmd: ${python} experiments/gather.py
    deps:
      - runs
      - experiments/gather.py
      - ${src}/replication/sweeps
    outs:
      - results/measurements: {cache: false}
  report:
    cmd: ${python} experiments/report.py
    deps:
      - results/measurements
      - experiments/report.py
      - requirements.lock
      - ${src}/metrics/topics.py
      - ${src}/replication/report
    outs:
      - results/README.md: {cache: false}
      - results/figures: {cache: false}
      - results/plots: {cache: false}
      - results/tables: {cache: false}
    metrics:
      - results/metrics.json: {cache: false}

plots:
  - results/plots/nmi_by_xi.csv:
      {x: xi, y: [citeseer, cora], y_label: NMI, title: RankTopic's clusters}
  - results/plots/perplexity_by_xi.csv:
      x: xi
      y: [arnetminer (stand-in), twitter (stand-in)]
      y_label: Perplexity
      title: RankTopic's held-out perplexity, mean over K
  - results/plots/nmi_by_noise.csv:
      x: noise
      y: [itopic, topicalrank, rtm, ranktopic, weavetopic]
      y_label: NMI
      title: Clusters as links are rewired, mean of Cora and Citeseer
