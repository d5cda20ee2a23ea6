"""The numbers of a field that settles in sweeps, for printing."""

from typing import NamedTuple, Protocol, runtime_checkable

from artsim.core.arrays import Array, Floats
from artsim.core.search import Search


class Sweep(NamedTuple):
    title: str  # "Settling 2", "Test of node 1", "Update 1"
    attempt: int | None  # the attempt of the search whose node is active
    layers: dict[str, Floats]  # by the book's symbols: F1's sublayers, then r or the weights


@runtime_checkable
class Sweeping(Protocol):
    """The display of a model whose F1 settles in sweeps."""

    def sweeps(self, a: Array, W: Array, search: Search) -> tuple[Sweep, ...]: ...
