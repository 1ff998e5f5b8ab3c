"""The best placement that keeps every stream within its capacity."""

import heapq

import numpy as np

from topicweave.kernels.jit import kernel

LEAST_BID = 0.005  # the total is within this much a paper of the best possible


def assign(scores: np.ndarray, room: np.ndarray) -> np.ndarray:
    """Each paper's stream, for the highest total score with at most `room` papers in each.

    If there are too few places, the papers that would gain least get -1.

    >>> assign(np.array([[3.0, 2.5], [3.0, 0.0], [1.0, 1.0]]), np.array([1, 1]))
    array([ 1,  0, -1])
    """
    room = np.minimum(room, len(scores)).astype(np.int64)
    choices = scores.argmax(axis=1)
    if (np.bincount(choices, minlength=len(room)) <= room).all():
        return choices
    # Those left over go to one more stream, which suits every paper equally.
    places = np.append(room, max(len(scores) - room.sum(), 0))
    used = np.flatnonzero(places)
    values = np.pad(scores, ((0, 0), (0, 1)))[:, used]
    choices = used[_auction(np.ascontiguousarray(values, np.float32), places[used])]
    return np.where(choices < len(room), choices, -1)


@kernel()
def _auction(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Bertsekas's auction. A full stream costs its lowest bid, and a higher bid evicts that one."""
    prices = np.zeros(len(places))
    bids = [[(0.0, 0) for _ in range(0)] for _ in places]  # empty heaps, of a type Numba can tell
    choices = np.zeros(len(values), np.int64)
    for paper in range(len(values) if len(places) > 1 else 0):
        while paper >= 0:
            stream, first, second = 0, -1e30, -1e30
            for s in range(len(places)):
                gain = values[paper, s] - prices[s]
                if gain > first:
                    stream, first, second = s, gain, first
                elif gain > second:
                    second = gain
            choices[paper] = stream
            heap = bids[stream]
            heapq.heappush(heap, (prices[stream] + first - second + LEAST_BID, paper))
            paper = heapq.heappop(heap)[1] if len(heap) > places[stream] else -1
            if len(heap) == places[stream]:
                prices[stream] = heap[0][0]
    return choices
