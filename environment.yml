# micromamba create -f environment.yml (or conda env create), from the top of a clone
name: topicweave
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.lock
      - -e .
