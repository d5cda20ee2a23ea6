"""Weights that a run starts from, as a problem sheet or another program gives them."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from artsim.core.arrays import Floats, Ints
from artsim.core.errors import InputError
from artsim.core.numbers import counted, exact

if TYPE_CHECKING:
    from artsim.core.model import AnyModel

LARGEST_WEIGHT = 1e6
_ROUNDING = 1e-9


class WeightRows(NamedTuple):
    """One matrix as it was read, with a row for each category."""

    values: Floats
    groups: tuple[str, ...] | None = None  # each row's class or cluster, if a column names it
    titles: tuple[str, ...] = ()  # of the columns of `values`, if there is a header


class GivenWeights(NamedTuple):
    """Whatever is None follows the model's own rule."""

    top_down: Floats  # a row for each category that exists at the start
    bottom_up: Floats | None = None
    unused_top_down: Floats | None = None  # of every node that has not learned yet
    unused_bottom_up: Floats | None = None
    links: Ints | None = None  # each category's class, or its cluster


def as_matrix(weights: ArrayLike, name: str) -> Floats:
    """A copy in floats. `name` is "top-down" or "bottom-up"."""
    try:
        matrix = np.array(weights, np.float64, ndmin=2)
    except (TypeError, ValueError):
        raise InputError(f"The {name} weights must be rows of numbers, all of one length.") from None
    if matrix.ndim > 2:
        raise InputError(f"The {name} weights must be a matrix, with a row for each category.")
    return matrix


def _check_width(matrix: Floats, name: str, components: int, features: int) -> None:
    rows, width = matrix.shape
    if width == components:
        return
    cause = f"The {name} weights have {counted(width, 'number')} in a row, and must have {components:,}"
    if components == 2 * features:
        cause += f": one for each of the {counted(features, 'feature')}, and then one for each complement"
    elif components == features:
        cause += ": one for each feature"
    turned = " Each category is a row, so this matrix may need transposing." if rows == components else ""
    raise InputError(f"{cause}.{turned}")


def _check_range(matrix: Floats, name: str, limits: tuple[float, float], are_categories: bool = True) -> None:
    low, high = limits
    is_outside = ~((matrix >= low - _ROUNDING) & (matrix <= high + _ROUNDING))
    if is_outside.any():
        row, column = np.argwhere(is_outside)[0]
        place = f"Weight {column + 1} of category {row + 1}" if are_categories else f"Weight {column + 1}"
        raise InputError(
            f"{place} cannot be {exact(matrix[row, column])}: "
            f"a {name} weight must be from {low:,.0f} to {high:,.0f}."
        )


def check_not_blank(matrix: Floats, title: str) -> None:
    if not matrix.any(axis=1).all():
        row = matrix.any(axis=1).argmin() + 1
        raise InputError(f"In {title} a category's weights cannot all be 0, as those of category {row} are.")


def checked(model: "AnyModel", given: GivenWeights) -> GivenWeights | None:
    """As arrays of floats, or None if nothing is given. Raises InputError for a wrong shape or value."""
    top_down = _checked_rows(model, given.top_down, False)
    bottom_up = None if given.bottom_up is None else _checked_rows(model, given.bottom_up, True)
    count = len(top_down)
    if bottom_up is not None and len(bottom_up) != count:
        raise InputError(
            f"There are {counted(len(bottom_up), 'row')} of bottom-up weights and {count:,} of top-down "
            "ones. Both need a row for each category."
        )
    if count > model.rules().capacity:
        limit = model.rules().capacity
        raise InputError(f"Weights are given for {count:,} categories, but F2 has {counted(limit, 'node')}.")
    links = given.links
    if model.teacher and count and (links is None or len(links) != count or np.min(links) < 0):
        raise InputError(
            f"In {model.title} each category predicts a class, so the weights need a column headed “class”."
        )
    if links is not None and model.joins:
        links = np.unique(links, return_inverse=True)[1]
    unused = (
        _checked_unused(model, given.unused_top_down, False),
        _checked_unused(model, given.unused_bottom_up, True),
    )
    if not count and all(row is None for row in unused):
        return None
    return GivenWeights(top_down, bottom_up if count else None, *unused, links if count else None)


def _checked_rows(model: "AnyModel", rows: Floats, bottom_up: bool, are_categories: bool = True) -> Floats:
    name = "bottom-up" if bottom_up else "top-down"
    limits = model.bottom_up_limits if bottom_up else model.top_down_limits
    matrix = as_matrix(rows, name)
    _check_width(matrix, name, model.components, model.features)
    _check_range(matrix, name, limits, are_categories)
    return matrix


def _checked_unused(model: "AnyModel", row: Floats | None, bottom_up: bool) -> Floats | None:
    if row is not None and not model.takes_unused[bottom_up]:
        raise InputError(f"In {model.title} the weights of an unused node are fixed.")
    return None if row is None else _checked_rows(model, row, bottom_up, are_categories=False)[0]
