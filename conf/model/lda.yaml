_target_: topicweave.models.lda.LDA
n_components: ${dataset.topics}
alpha: 0.1
eta: 0.1
max_iter: 1000
tol: 1.0e-4
