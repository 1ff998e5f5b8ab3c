_target_: topicweave.corpus.networks.citations
folder: ${work}/data/raw
name: cora
data: original
topics: 7
