_target_: topicweave.models.weavetopic.WeaveTopic
n_components: ${dataset.topics}
