"""Labellings of the same rows, judged and compared whatever their categories' numbers."""

import numpy as np

from artsim.core.arrays import Array, Floats, Ints


def first_members(labels: Ints) -> Ints:
    """For each row, the first row that has its label; -1 for a row without a category."""
    _, first, group = np.unique(labels, return_index=True, return_inverse=True)
    return np.where(labels < 0, -1, first[group])


def _overlaps(a: Ints, b: Ints) -> tuple[Ints, Ints, Ints]:
    """The cells of the contingency table that are not empty: row, column and size."""
    width = int(b.max(initial=0)) + 1
    cells, sizes = np.unique(a.astype(np.int64) * width + b, return_counts=True)
    return cells // width, cells % width, sizes


def agreement(a: Ints, b: Ints) -> float:
    """The adjusted Rand index, in which the rows without a category are one more group.

    A map needs thousands of these, and scikit-learn's spends milliseconds on checking its input.
    """
    a, b = np.maximum(a, -1) + 1, np.maximum(b, -1) + 1
    in_both, in_a, in_b, pairs = (
        int(sizes @ (sizes - 1)) // 2
        for sizes in (_overlaps(a, b)[2], np.bincount(a), np.bincount(b), np.array([len(a)]))
    )
    if in_a == in_b == in_both:
        return 1.0
    by_chance = in_a * in_b / pairs
    return (in_both - by_chance) / ((in_a + in_b) / 2 - by_chance)


def silhouette(distances: Floats, labels: Ints) -> float:
    """The mean silhouette of the rows that have a category, or NaN if all are together or all alone.

    scikit-learn's takes ten times as long.
    """
    from scipy.sparse import csr_array

    placed = np.flatnonzero(labels >= 0)
    _, groups, sizes = np.unique(labels[placed], return_inverse=True, return_counts=True)
    if not 1 < len(sizes) < len(placed):
        return np.nan
    shares = csr_array((1 / sizes[groups], (groups, placed)), (len(sizes), len(labels)))
    means = np.asarray(shares @ distances)  # from each group's members to each row
    own_sizes = sizes[groups]
    inside = means[groups, placed] * own_sizes / np.maximum(own_sizes - 1, 1)  # without the row itself
    means[groups, placed] = np.inf
    outside = means.min(axis=0)[placed]
    widths = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-300)
    return float(np.mean(widths * (own_sizes > 1)))


def split_share(a: Ints, b: Ints) -> float:
    """Of the pairs of rows that share a category in `a`, the share that do not in `b`."""
    placed = (a >= 0) & (b >= 0)
    together = np.bincount(a[a >= 0])
    kept = _overlaps(a[placed], b[placed])[2]
    pairs = int(together @ (together - 1))
    return 1 - int(kept @ (kept - 1)) / pairs if pairs else 0.0


def regrouped(a: Ints, b: Ints) -> Array:
    """The rows that are left over when the categories are paired so as to share the most rows."""
    moved = (a < 0) != (b < 0)
    placed = (a >= 0) & (b >= 0)
    if placed.any():
        # Renumber and sort, so that a tie between pairings depends on neither the labels nor their order.
        a, b = sorted((first_members(a[placed]), first_members(b[placed])), key=np.ndarray.tobytes)
        a, b = (np.unique(labels, return_inverse=True)[1] for labels in (a, b))
        moved[placed] = _best_matching(*_overlaps(a, b))[a] != b
    return np.asarray(moved)


def _best_matching(rows: Ints, columns: Ints, sizes: Ints) -> Ints:
    """For each row of a sparse table, its column in the heaviest matching, or one beyond the table."""
    from scipy.sparse import coo_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # A spare column for each row lets it stay unmatched. A weight of 0 means no edge, so add 1 to all.
    table = coo_array((sizes + 1.0, (rows.astype(np.int32), columns.astype(np.int32))))
    edges = hstack([table, eye_array(table.shape[0])], format="csr")
    return np.asarray(min_weight_full_bipartite_matching(edges, maximize=True)[1])
