_target_: topicweave.corpus.euro.conference
folder: ${work}/data/raw
min_documents: 7  # the vocabulary nearest to the paper's 1,675 words
levels: [area, stream]  # the areas are model-labelled
data: original
topics: 26
