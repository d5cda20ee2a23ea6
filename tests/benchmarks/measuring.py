"""What the benchmarks share: the seed, the clock, seeded data and Markdown tables."""

import sys
import time

import numpy as np


def given_seed():
    return int(sys.argv[1]) if sys.argv[1:] else 0


def fastest(action, budget=0.4):
    """The least processor time of as many runs as fit in so many seconds, and the last result."""
    seconds = []
    while sum(seconds) < budget:
        start = time.thread_time()
        result = action()
        seconds.append(time.thread_time() - start)
    return min(seconds), result


def print_heading(*titles):
    """Every column but the first holds numbers."""
    print()
    print_row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def marked(text, misses_target):
    return f"**{text}**" if misses_target else text


def in_ms(seconds):
    return f"{seconds * 1e3:,.1f} ms"


def members(rng, rows, clusters):
    """Each row's cluster. All are of one size."""
    return rng.permutation(rows) % clusters


def clustered_points(rng, features, cluster):
    """Rows that fill a small cube for each cluster, and the side of those cubes."""
    clusters = cluster.max() + 1
    side = min(0.1, 0.2 / clusters ** (1 / features))
    corners = rng.uniform(0, 1 - side, (clusters, features))
    return corners[cluster] + rng.uniform(0, side, (len(cluster), features)), side


def clustered_bits(rng, features, cluster):
    """A pattern for each cluster, of which a tenth of the bits are random in each row."""
    patterns = rng.random((cluster.max() + 1, features)) < 0.5
    is_noisy = rng.permuted(np.broadcast_to(np.arange(features) < features // 10, patterns.shape), axis=1)
    return patterns[cluster] ^ (is_noisy[cluster] & (rng.random((len(cluster), features)) < 0.5))


def with_complement(rows):
    return np.hstack([rows, ~rows if rows.dtype == bool else 1 - rows])
