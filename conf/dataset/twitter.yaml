_target_: topicweave.corpus.networks.twitter
folder: ${work}/data/raw
data: stand-in
topics: 10
