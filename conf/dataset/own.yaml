# A user's own files, as `topicweave fit` reads them. Hydra's override grammar rejects many paths,
# so the environment can name them too.
_target_: topicweave.corpus.own.own_corpus
documents: ${oc.env:TOPICWEAVE_DOCUMENTS,null}
links: ${oc.env:TOPICWEAVE_LINKS,null}
data: own
topics: 10
