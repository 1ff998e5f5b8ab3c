_target_: topicweave.replication.baselines.gibbs.TomotopyLDA
n_components: ${dataset.topics}
max_iter: 400
