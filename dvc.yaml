# fetch -> prepare -> each model's Hydra sweeps -> gather -> report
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
  compare: &sweeps
    matrix: {model: [plsa, lda, itopic, topicalrank, rtm, ranktopic, tomotopy]}
    cmd: ${python} experiments/sweep.py ${item.model}
    deps:
      - conf/config.yaml
      - conf/dataset
      - conf/experiment
      - conf/model/${item.model}.yaml
      - conf/task
      - data/prepared/arnetminer
      - data/prepared/citeseer
      - data/prepared/cora
      - data/prepared/cornell
      - data/prepared/texas
      - data/prepared/twitter
      - experiments/sweep.py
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
      - runs/${item.model}: {cache: false}

  # The hierarchy paper
  supervise:
    <<: *sweeps
    matrix: {model: [hierarchical, centroid, svm, bayes]}
    deps:
      - conf/config.yaml
      - conf/dataset/euro.yaml
      - conf/experiment
      - conf/model/${item.model}.yaml
      - conf/task
      - data/prepared/euro
      - experiments/sweep.py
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

  # Beyond the papers
  weave:
    <<: *sweeps
    matrix: {model: [weavetopic]}
    deps:
      - conf/config.yaml
      - conf/dataset
      - conf/experiment
      - conf/ingredients.yaml
      - conf/model/${item.model}.yaml
      - conf/task
      - data/prepared/arnetminer
      - data/prepared/citeseer
      - data/prepared/cora
      - data/prepared/cornell
      - data/prepared/texas
      - data/prepared/twitter
      - experiments/sweep.py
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
      - ${src}/replication/sweeps
    outs:
      - runs/place: {cache: false}

  gather:
    cmd: ${python} experiments/gather.py
    deps:
      - runs
      - conf/experiment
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
