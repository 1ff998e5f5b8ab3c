_target_: topicweave.corpus.networks.web_pages
folder: ${work}/data/raw
name: texas
data: original
topics: 5
