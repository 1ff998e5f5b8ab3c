_target_: topicweave.corpus.builtin.docstrings
data: stand-in
topics: 10
