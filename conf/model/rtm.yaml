_target_: topicweave.models.rtm.RTM
n_components: ${dataset.topics}
alpha: 0.1
eta: 0.1
beta: 3.0
max_iter: 300
