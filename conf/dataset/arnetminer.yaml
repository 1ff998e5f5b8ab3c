_target_: topicweave.corpus.networks.arnetminer
folder: ${work}/data/raw
data: stand-in
topics: 10
