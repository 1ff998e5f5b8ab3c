# `topicweave reproduce demo`: each experiment's overrides, for a small run on the built-in corpus.
example: seed=[0],[1]
features: dataset=builtin seed=[0],[1]
features_xi: dataset=builtin model.xi=0.0,0.1,0.3,0.5,0.9 seed=[0],[1]
perplexity: dataset=builtin model.n_components=10,20 seed=[0,1]
perplexity_xi: dataset=builtin model.n_components=10,20 model.xi=0.0,0.1,0.5,0.9 seed=[0,1]
matching: dataset=builtin variant=default,printed,stochastic seed=[0,1]
lambdas: dataset=builtin model.lambda1=0.0,0.05,0.15,0.5 model.lambda2=0.0,0.2,0.5 seed=[0,1]
unseen: dataset=builtin seed=[0,1]
