"""Dividing one stream's papers into sessions of similar papers."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from topicweave.kernels.jit import kernel
from topicweave.programme.texts import document_counts

_BLOCK = 256  # papers compared pair by pair; a larger stream is halved first, to keep time linear
_STEPS = 2000  # of annealing, for each paper
_OFFSET = 0.01  # keeps the root of a cosine from magnifying one stray word


def group(
    papers: sparse.csr_array, given: np.ndarray, size: int, rng: np.random.Generator
) -> np.ndarray:
    """Each paper's session. `given` numbers the chair's sessions from 0, and is -1 elsewhere.

    The chair's sessions are filled before new ones are opened, as few as `size` allows. A session
    exceeds `size` only where a paper would otherwise be alone.
    """
    papers = _distinctive(papers)
    if len(given) > _BLOCK:
        given = _partnered(papers, given)
    sessions = given.copy()
    active = np.flatnonzero((given < 0) | (np.bincount(given + 1)[given + 1] < size))
    if len(active) == 1 < len(given) and given[active[0]] < 0:  # all others' sessions are full
        likeness = (papers @ papers[active].T).toarray().ravel()
        sessions[active] = np.bincount(given + 1, likeness)[1:].argmax()
        return sessions
    # A unit is what halving may not part: one of the chair's sessions, or a free paper.
    units = np.where(given < 0, len(given) + np.arange(len(given)), given)
    for block in _blocks(papers, active, units, size):
        free = given[block] < 0
        if free.any():
            numbers, start = np.unique(given[block[~free]], return_inverse=True)
            local = _arrange(papers[block], free, start, size, rng)
            numbers = np.r_[numbers, sessions.max() + 1 + np.arange(local.max() + 1 - len(numbers))]
            sessions[block] = numbers[local]
    return sessions


def session_sizes(filled: np.ndarray, n_free: int, size: int) -> np.ndarray:
    """Sizes as even as can be, of the sessions that hold `filled` papers and then of new ones.

    >>> session_sizes(np.array([3]), 6, size=4)
    array([3, 3, 3])
    """
    n_new = max(-((np.maximum(size - filled, 0).sum() - n_free) // size), 0)
    while True:
        sizes = np.pad(filled, (0, n_new))
        for _ in range(n_free):
            sizes[sizes.argmin()] += 1
        if sizes.min() > 1 or n_new == 0 or len(sizes) == 1:
            return sizes
        n_new -= 1


def _distinctive(papers: sparse.csr_array) -> sparse.csr_array:
    """Over the stream's own terms, with less weight on those that most of its papers use."""
    terms, columns = np.unique(papers.indices, return_inverse=True)
    shape = papers.shape[0], max(len(terms), 1)
    papers = sparse.csr_array((papers.data, columns, papers.indptr), shape=shape)
    rarity = np.log((shape[0] + 1) / (document_counts(papers) + 0.5))
    return normalize(papers @ sparse.diags_array(np.sqrt(rarity)))


def _partnered(papers: sparse.csr_array, given: np.ndarray) -> np.ndarray:
    """Give each of the chair's lone papers its nearest free one: halving might leave it none."""
    given, by_term = given.copy(), papers.T.tocsr()
    alone = np.flatnonzero((given >= 0) & (np.bincount(given + 1)[given + 1] == 1))
    for paper in alone[: (given < 0).sum()]:
        likeness = (papers[[paper]] @ by_term).toarray().ravel()
        given[np.where(given < 0, likeness, -1).argmax()] = given[paper]
    return given


def _blocks(
    papers: sparse.csr_array, rows: np.ndarray, units: np.ndarray, size: int
) -> Iterator[np.ndarray]:
    """Halve `rows` across their first principal axis, again and again, at a multiple of `size`."""
    if len(rows) <= max(_BLOCK, 4 * size):
        yield rows
        return
    part, position = papers[rows], np.linspace(-1, 1, len(rows))
    for _ in range(15):  # power iteration
        position = part @ (part.T @ position)
        position = (position - position.mean()) / (position.std() or 1)
    _, unit, members = np.unique(units[rows], return_inverse=True, return_counts=True)
    order = np.lexsort((unit, (np.bincount(unit, position) / members)[unit]))
    cut = len(rows) // (2 * size) * size
    while unit[order[cut]] == unit[order[cut - 1]]:
        cut -= 1
    for half in np.split(rows[order], [cut]):
        yield from _blocks(papers, half, units, size)


def _arrange(
    papers: sparse.csr_array,
    free: np.ndarray,
    given: np.ndarray,
    size: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The sessions of one block. `given` holds those of the papers that are not `free`."""
    filled = np.bincount(given)
    sizes = session_sizes(filled, free.sum(), size)
    seats = sizes - np.pad(filled, (0, len(sizes) - len(filled)))
    sessions = np.zeros(len(free), np.int64)
    sessions[~free] = given
    sessions[free] = rng.permutation(np.repeat(np.arange(len(sizes)), seats))
    if len(sizes) > 1:
        likeness = np.sqrt((papers @ papers.T).toarray() + _OFFSET)
        pairs = likeness[np.triu_indices(len(free), 1)]
        likeness = (likeness - pairs.mean()) / (pairs.std() + 1e-9)
        np.fill_diagonal(likeness, 0)
        _anneal(likeness, sessions, free, max(sizes.min(), 2), size, rng)
    return sessions


@kernel()
def _anneal(
    likeness: np.ndarray,
    sessions: np.ndarray,
    free: np.ndarray,
    least: int,
    most: int,
    rng: np.random.Generator,
) -> None:
    """Raise the likeness within sessions, in place, by swapping and moving the free papers."""
    n, movable, sizes = len(free), np.flatnonzero(free), np.bincount(sessions)
    pull = np.zeros((len(sizes), n))  # each session's total likeness to each paper
    for paper in range(n):
        for other in range(n):
            pull[sessions[paper], other] += likeness[paper, other]
    steps = _STEPS * len(movable)
    for step in range(steps):
        i, j = movable[int(rng.random() * len(movable))], int(rng.random() * n)
        p, q = sessions[i], sessions[j]
        swap = sizes[p] <= least or sizes[q] >= most or (free[j] and step % 2 == 0)
        if p == q or (swap and not free[j]):
            continue
        gain = pull[q, i] - pull[p, i] + swap * (pull[p, j] - pull[q, j] - 2 * likeness[i, j])
        if gain > 0 or gain > (1 - step / steps) * np.log(rng.random()):
            for other in range(n):
                change = likeness[i, other] - swap * likeness[j, other]
                pull[p, other] -= change
                pull[q, other] += change
            sessions[i] = q
            if swap:
                sessions[j] = p
            else:
                sizes[p] -= 1
                sizes[q] += 1
