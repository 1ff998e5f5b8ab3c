# `topicweave reproduce own`: RankTopic's whole comparison, on a user's documents.
features: dataset=own
features_xi: dataset=own
perplexity: dataset=own
perplexity_xi: dataset=own
