"""Lengths and angles, for the kernels and for whole tables of rows."""

import math

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.kernel import kernel, non_inlined_kernel, padded


@kernel
def dot_products(I: Array, w: Array, count: int, products: Floats) -> None:
    """products[j] = I·w_j"""
    for j in range(padded(count)):
        products[j] = 0.0
    for i in range(len(I)):
        for j in range(padded(count)):
            products[j] += I[i] * w[i, j]


@kernel
def total(v: Array) -> float:
    """|v|"""
    result = 0.0
    for i in range(len(v)):
        result += v[i]
    return result


@kernel
def length(v: Array) -> float:
    """‖v‖"""
    squares = 0.0
    for i in range(len(v)):
        squares += v[i] * v[i]
    return math.sqrt(squares)


@non_inlined_kernel
def normalise(v: Array, result: Array) -> None:
    """result = N(v) = v / ‖v‖, with N(0) = 0"""
    size = length(v)
    for i in range(len(v)):
        result[i] = v[i] / size if size else 0.0


@kernel
def blend(w: Array, target: Array, rate: float) -> float:
    """w += rate (target − w). Returns the largest change."""
    change = 0.0
    for i in range(len(w)):
        step = rate * (target[i] - w[i])
        w[i] += step
        change = max(change, abs(step))
    return change


def lengths(rows: Array) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...i,...i", rows, rows)))


def directions(rows: Array) -> Floats:
    """N of each row."""
    sizes = lengths(rows)[..., None]
    return np.asarray(rows / np.where(sizes, sizes, np.inf))


def angles(a: Array, b: Array) -> Floats:
    """Between rows, in radians. Unlike arccos, this form is precise near 0."""
    a, b = directions(a), directions(b)
    return np.asarray(2 * np.arctan2(lengths(a - b), lengths(a + b)))


def symmetric_root(matrices: Floats) -> Floats:
    values, vectors = np.linalg.eigh(matrices)
    return np.asarray(vectors * np.sqrt(np.maximum(values, 0))[..., None, :] @ vectors.mT)


def unit_vectors(axes: tuple[int, ...], features: int) -> Floats:
    return np.equal.outer(axes, np.arange(features)).astype(np.float64)
