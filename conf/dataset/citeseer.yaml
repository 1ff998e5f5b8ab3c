_target_: topicweave.corpus.networks.citations
folder: ${work}/data/raw
name: citeseer
data: original
topics: 6
