_target_: topicweave.models.topicalrank.TopicalRank
n_components: ${dataset.topics}
max_iter: 1000
tol: 1.0e-4
