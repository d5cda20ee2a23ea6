"""The groups in some rows, found by methods that see all rows at once and so need no vigilance."""

from math import isqrt

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from artsim.core.arrays import Floats, Ints
from artsim.core.progress import Progress

_MOST_GROUPS = 70
_REFINEMENTS = 3  # steps of k-means
_VALLEY = 0.7  # between two groups, the density falls below this share of that at their centres
_BANDWIDTH = 0.12  # of the density, as a share of the distance between the centres
_SMALLEST_CHAIN = 0.03  # as a share of the rows; anything smaller is outliers


def compact_groups(rows: Floats, progress: Progress) -> tuple[Ints, Ints]:
    """Two opinions, since either can be wrong: the silhouette tends to merge, and variance to split.

    Both choose among cuts of Ward's tree. The second then joins the groups that no valley parts.
    """
    tree = linkage(rows, "ward")
    cuts = []
    for count in range(2, max(2, min(isqrt(2 * len(rows)), len(rows) // 3, _MOST_GROUPS)) + 1):
        progress()
        labels: Ints = fcluster(tree, count, "maxclust")
        for _ in range(_REFINEMENTS):
            labels = cdist(rows, _centres(rows, labels), "sqeuclidean").argmin(axis=1)
        labels = np.unique(labels, return_inverse=True)[1]
        cuts.append((labels, *_indices(rows, labels)))
    by_silhouette = max(cuts, key=lambda cut: cut[1])[0]
    by_variance = max(cuts, key=lambda cut: cut[2])[0]
    return by_silhouette, _joined_unless_parted(rows, by_variance)


def _centres(rows: Floats, labels: Ints) -> Floats:
    """Of the groups that have members."""
    sizes = np.bincount(labels)
    sums = np.column_stack([np.bincount(labels, column) for column in rows.T])
    return np.asarray(sums[sizes > 0] / sizes[sizes > 0, None])


def _indices(rows: Floats, labels: Ints) -> tuple[float, float]:
    """The silhouette, by root mean square distances, and the Calinski-Harabasz index."""
    sizes = np.bincount(labels)
    if len(sizes) < 2:
        return -np.inf, -np.inf
    squares = cdist(rows, _centres(rows, labels), "sqeuclidean")
    own = np.arange(len(rows)), labels
    within = np.bincount(labels, squares[own])
    squares += within / sizes
    inside = np.sqrt(squares[own] * (sizes / np.maximum(sizes - 1, 1))[labels])  # without the row itself
    squares[own] = np.inf
    outside = np.sqrt(squares.min(axis=1))
    widths = (outside - inside) / np.maximum(inside, outside) * (sizes[labels] > 1)
    between = len(rows) * rows.var(axis=0).sum() - within.sum()
    ratio = between / max(within.sum(), 1e-12) * (len(rows) - len(sizes)) / (len(sizes) - 1)
    return float(widths.mean()), float(ratio)


def _joined_unless_parted(rows: Floats, labels: Ints) -> Ints:
    centres = _centres(rows, labels)
    if len(centres) < 2:
        return labels
    nearest_two = cdist(rows, centres).argsort(axis=1, kind="stable")[:, :2]
    is_joined = np.zeros((len(centres), len(centres)), bool)
    stops = np.linspace(0, 1, 11)
    for j, k in np.unique(np.sort(nearest_two), axis=0):
        line = centres[k] - centres[j]
        along = (rows[(labels == j) | (labels == k)] - centres[j]) @ line / (line @ line)
        density = np.exp(-0.5 * ((along[:, None] - stops) / _BANDWIDTH) ** 2).sum(axis=0)
        is_joined[j, k] = density[2:-2].min() > _VALLEY * min(density[0], density[-1])
    return np.asarray(connected_components(is_joined, directed=False)[1][labels])


def chained_groups(rows: Floats) -> Ints:
    """Groups of any shape, by single linkage. The cut is where the gaps between large groups fall most."""
    tree = linkage(rows, "single")
    sizes = np.append(np.ones(len(rows)), tree[:, 3])[tree[:, :2].astype(int)]
    heights = tree[:, 2]
    smallest = max(3, _SMALLEST_CHAIN * len(rows))
    gaps = heights[(sizes.min(axis=1) >= smallest) & (heights > 0)][::-1]
    if not len(gaps):
        return np.zeros(len(rows), int)
    falls = -np.diff(np.log(np.append(gaps, np.quantile(heights[heights > 0], 0.8))))
    # A thin chain breaks by chance, so more groups need a larger fall.
    best = ((falls + 0.05) / np.arange(2, len(gaps) + 2)).argmax()
    labels = fcluster(tree, np.nextafter(gaps[best], 0), "distance")
    is_outlier = np.bincount(labels)[labels] < smallest
    if is_outlier.all():  # equal gaps have all been cut
        return np.zeros(len(rows), int)
    nearest = cdist(rows[is_outlier], rows[~is_outlier]).argmin(axis=1)
    labels[is_outlier] = labels[~is_outlier][nearest]
    return np.unique(labels, return_inverse=True)[1]
