"""What the estimators accept, and the one form in which they use it."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, check_non_negative, validate_data

_MAX_COUNT = 1e12  # far above any real count, and far enough below float32's limit for the sweep


def check_counts(model: BaseEstimator, X: Any, *, reset: bool) -> sparse.csr_array:
    """Documents x words as a sorted float32 CSR array. The caller's matrix is never changed."""
    X = sparse.csr_array(validate_data(model, X, accept_sparse="csr", dtype="f4", reset=reset))
    check_non_negative(X, f"{type(model).__name__} (X, the word counts)")
    if X.data.max(initial=0) > _MAX_COUNT:
        raise ValueError(f"X holds a count above {_MAX_COUNT:.0e}; scale it down.")
    if not (X.has_canonical_format and X.data.all()):
        X = X.copy()
        X.sum_duplicates()
        X.eliminate_zeros()
    if reset and not X.nnz:
        raise ValueError("X holds no words: every count is zero.")
    return X


def check_links(links: Any, shape: tuple[int, int], *, drop_self: bool) -> sparse.csr_array:
    """Links as a float32 CSR array of ones: a repeated or weighted link counts once."""
    if links is None:
        return sparse.csr_array(shape, dtype=np.float32)
    if np.shape(links) != shape:
        raise ValueError(
            f"links must have shape {shape}, a row for each document in X and a column for each "
            f"fitted document; got {np.shape(links)}."
        )
    links = check_array(links, accept_sparse="csr", dtype=np.float64, input_name="links")
    check_non_negative(links, "links")
    links = sparse.coo_array(links)
    keep = (links.data > 0) & ((links.row != links.col) | (not drop_self))
    ends = links.row[keep].astype(np.int32), links.col[keep].astype(np.int32)
    return sparse.csr_array((keep[keep], ends), shape=shape).astype(np.float32)
