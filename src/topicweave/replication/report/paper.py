"""The papers' own values. They are shown beside ours and tested, and feed no measurement."""

# RankTopic's Table I: Ncut, modularity and, where there are labels, NMI.
TABLE_1: dict[str, dict[str, tuple[float, ...]]] = {
    "citeseer": {
        "plsa": (2.92, 0.35, 0.14),
        "lda": (2.68, 0.38, 0.21),
        "itopic": (2.09, 0.48, 0.26),
        "topicalrank": (1.99, 0.50, 0.17),
        "rtm": (1.63, 0.54, 0.31),
        "ranktopic": (1.60, 0.55, 0.28),
    },
    "cora": {
        "plsa": (4.85, 0.16, 0.11),
        "lda": (4.30, 0.24, 0.19),
        "itopic": (4.01, 0.29, 0.21),
        "topicalrank": (4.74, 0.18, 0.14),
        "rtm": (2.98, 0.47, 0.32),
        "ranktopic": (3.01, 0.47, 0.30),
    },
    "twitter": {
        "plsa": (5.88, 0.35),
        "lda": (4.76, 0.37),
        "itopic": (4.60, 0.45),
        "topicalrank": (5.37, 0.38),
        "rtm": (4.24, 0.47),
        "ranktopic": (2.77, 0.53),
    },
}

# The hierarchy paper's section 4, with its areas under the names of our model-labelled ones.
LAMBDAS = (0.15, 0.2)
MIN_NA, MIN_NS = 0.8, 0.5
WELL_MATCHED = [
    "Continuous Optimization",
    "Control Theory & System Dynamics",
    "Revenue Management & Managerial Accounting",
]
BADLY_MATCHED = ["Metaheuristics", "OR in Health & Life Sciences"]
