"""The groups in some rows, found by methods that see all rows at once and so need no vigilance."""

from math import isqrt

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from artsim.analysis.groupings import agreement
from artsim.core.arrays import Floats, Ints
from artsim.core.progress import Progress

_MOST_GROUPS = 70
_REFINEMENTS = 3  # steps of k-means
_VALLEY = 0.7  # between two groups, the density falls below this share of that at their centres
_DEEP_VALLEY = 0.45  # inside a chain
_BANDWIDTH = 0.12  # of the density, as a share of the distance between the centres
_SMALLEST_CHAIN = 0.03  # as a share of the rows; anything smaller is outliers
_LARGEST_CHAIN = 0.85  # a larger one has run through groups that touch
_LARGE_GROUP = 35  # rows; smaller groups may be the pieces into which chance breaks a chain
_FEW_FEATURES = 3  # with more, chains are a worse guide than round groups
_CONCORD = 0.9  # the adjusted Rand index from which two opinions are the same


def find_groups(rows: Floats, any_shape: bool, progress: Progress) -> list[Ints]:
    """One or two opinions on each row's group, or none if the rows are all alike.

    The silhouette tends to merge groups, and variance to split them. So the second opinion joins the groups
    that no valley of density parts. Where the two still differ, the groups may not be round.
    """
    by_silhouette, by_variance = _best_cuts(rows, progress)
    opinions = [by_silhouette, _joined_unless_parted(rows, by_variance, _VALLEY)]
    may_be_chain = any_shape and np.bincount(by_silhouette).mean() < _LARGE_GROUP
    shapes_matter = any_shape or rows.shape[1] <= _FEW_FEATURES
    if may_be_chain or (shapes_matter and agreement(*opinions) < _CONCORD):
        chains = _chains(rows)
        if np.bincount(chains).max() < _LARGEST_CHAIN * len(rows):
            pieces = np.unique(chains * len(rows) + by_variance, return_inverse=True)[1]
            opinions = [chains if any_shape else _joined_unless_parted(rows, pieces, _DEEP_VALLEY, chains)]
    return [labels for labels in opinions if labels.any()]


def _best_cuts(rows: Floats, progress: Progress) -> tuple[Ints, Ints]:
    """Of Ward's tree: by the silhouette, and by the Calinski-Harabasz ratio of variances."""
    tree = linkage(rows, "ward")
    cuts = []
    for count in range(2, max(2, min(isqrt(2 * len(rows)), len(rows) // 3, _MOST_GROUPS)) + 1):
        progress()
        labels: Ints = fcluster(tree, count, "maxclust")
        for _ in range(_REFINEMENTS):
            labels = cdist(rows, _centres(rows, labels), "sqeuclidean").argmin(axis=1)
        labels = np.unique(labels, return_inverse=True)[1]
        cuts.append((labels, *_indices(rows, labels)))
    return max(cuts, key=lambda cut: cut[1])[0], max(cuts, key=lambda cut: cut[2])[0]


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


def _joined_unless_parted(rows: Floats, labels: Ints, valley: float, chains: Ints | None = None) -> Ints:
    """Groups in different `chains` are never joined."""
    centres = _centres(rows, labels)
    if len(centres) < 2:
        return labels
    nearest_two = cdist(rows, centres).argsort(axis=1, kind="stable")[:, :2]
    is_joined = np.zeros((len(centres), len(centres)), bool)
    stops = np.linspace(0, 1, 11)
    for j, k in np.unique(np.sort(nearest_two), axis=0):
        if chains is not None and chains[labels == j][0] != chains[labels == k][0]:
            continue
        line = centres[k] - centres[j]
        along = (rows[(labels == j) | (labels == k)] - centres[j]) @ line / (line @ line)
        density = np.exp(-0.5 * ((along[:, None] - stops) / _BANDWIDTH) ** 2).sum(axis=0)
        is_joined[j, k] = density[2:-2].min() > valley * min(density[0], density[-1])
    return np.asarray(connected_components(is_joined, directed=False)[1][labels])


def _chains(rows: Floats) -> Ints:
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
