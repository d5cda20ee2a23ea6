"""A diagram of one step, and the motion that leads to it from the step before."""

from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from artsim.core.diagram.grid import Grid
from artsim.core.diagram.parts import Element

_OVERLAP = 0.35  # of one stage with the next


@dataclass(frozen=True, eq=False)
class Diagram:
    """`stages` tells what this step changes, from cause to effect.

    A stage names the elements that change together, with spaces between them. "F2.sums" is one field of
    an element, which then changes ahead of the rest. A pulse runs along each connection that is named.
    """

    elements: Mapping[str, Element]
    grids: tuple[Grid, ...]  # the one that suits the room is used
    stages: tuple[str, ...] = ()


class Moving(NamedTuple):
    element: Element
    pulse: float = 1.0  # how far along a connection it has come. There is none at 0 and 1.


def in_motion(before: Diagram, after: Diagram, progress: float) -> dict[str, Moving]:
    """Each element when the step has got so far, from 0 to 1."""
    moving = {name: Moving(element) for name, element in after.elements.items()}
    if progress >= 1:
        return moving
    shares = _shares(after.stages, progress)
    for name in moving.keys() & before.elements.keys() & shares.keys():
        # A lone stage eases out, in step with the other panels.
        share = 1 - (1 - shares[name]) ** 3 if len(after.stages) == 1 else shares[name]
        element = between(before.elements[name], after.elements[name], share)
        moving[name] = Moving(element, shares[name])
    for path, share in shares.items():
        name, _, field = path.partition(".")
        if field and share and not shares.get(name):
            value = between(
                getattr(before.elements[name], field), getattr(after.elements[name], field), share
            )
            moving[name] = Moving(replace(moving[name].element, **{field: value}))
    return moving


def _shares(stages: tuple[str, ...], progress: float) -> dict[str, float]:
    """How far the change of each name has got."""
    elapsed = progress * (len(stages) + _OVERLAP)
    shares: dict[str, float] = {}
    for k, stage in enumerate(stages):
        share = min(max((elapsed - k) / (1 + _OVERLAP), 0), 1)
        shares |= dict.fromkeys(stage.split(), share)
    return shares


def between(old: Any, new: Any, share: float) -> Any:
    """Real numbers move from the old value to the new. All else changes as soon as they start."""
    if share in (0, 1) or old is new:
        return new if share else old
    if isinstance(new, float) and isinstance(old, float):
        return old + (new - old) * share
    if type(old) is not type(new):
        return new
    if isinstance(new, np.ndarray):
        return old + (new - old) * share if old.shape == new.shape and new.dtype.kind == "f" else new
    if isinstance(new, tuple) and len(old) == len(new):
        return tuple(between(a, b, share) for a, b in zip(old, new, strict=True))
    if is_dataclass(new) and not isinstance(new, type):
        return replace(new, **{name: between(vars(old)[name], now, share) for name, now in vars(new).items()})
    return new
