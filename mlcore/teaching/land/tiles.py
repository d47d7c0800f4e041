"""Nearest-neighbour votes for every place on a map at once.

Places that lie together have nearly the same neighbours. So each tile of places measures only to the known plots that
the triangle inequality cannot rule out, which is exact, and several times quicker than asking a k-d tree for each.
"""

import numpy as np
from scipy.spatial.distance import cdist

from mlcore.arrays import Floats, Ints, Mask

_TOUCHING = 1e-100  # stands in for a distance of zero, so that a known plot decides its own place


def winners(places: Floats, tiles: Ints, known: Floats, labels: Mask, most: int, *, power: int, weighted: bool) -> Mask:
    """(most, places): row K − 1 is the vote of the K nearest, or of all if there are fewer. `tiles` numbers each place.

    A level vote drops the farthest voter. `power` is 2 for straight-line distance and 1 for city blocks.
    """
    order, voters, bits = np.argsort(tiles, kind="stable"), min(most, len(known)), labels.astype(np.int64)
    places, (_, starts, sizes) = places[order], np.unique(tiles[order], return_index=True, return_counts=True)
    centres = np.add.reduceat(places, starts) / sizes[:, None]
    radii = np.maximum.reduceat(np.linalg.norm(places - centres.repeat(sizes, axis=0), power, axis=1), starts)
    from_centres = cdist(centres, known, "minkowski", p=power)
    possible = from_centres <= (np.partition(from_centres, voters - 1)[:, voters - 1] + 2 * radii + 1e-9)[:, None]
    votes = np.empty((voters, len(places)), dtype=float if weighted else np.int8)
    for start, end, near in zip(starts, starts + sizes, possible, strict=True):
        # Distances sort like their bits. With the label in the last one, a plain sort puts the votes in order.
        keys = cdist(places[start:end], known[near], "cityblock" if power == 1 else "sqeuclidean").view(np.int64)
        keys &= ~1
        keys |= bits[near]
        keys.sort(axis=1)
        nearest = keys[:, :voters].T
        votes[:, start:end] = 2 * (nearest.astype(np.int8) & 1) - 1
        if weighted:
            votes[:, start:end] /= np.maximum(nearest.view(float) ** (1 / power), _TOUCHING)
    won, lead = np.empty((most, len(places)), dtype=bool), np.zeros(len(places), dtype=np.result_type(votes, np.int16))
    for k, vote in enumerate(votes):
        lead += vote
        won[k] = (lead > 0) | ((lead == 0) & won[k - 1])
    won[voters:] = won[voters - 1]
    return won.take(np.argsort(order), axis=1)
