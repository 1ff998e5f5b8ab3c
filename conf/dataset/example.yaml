_target_: topicweave.corpus.example.six_documents
data: original
topics: 2
