"""F1's sublayers as numbers, for a model whose F1 settles in sweeps."""

from collections.abc import Iterator, Sequence

from artsim.core.arrays import Floats
from artsim.core.numbers import short
from artsim.core.sweeps import Sweep
from artsim.files.solution.blocks import Table

_MOST_COMPONENTS = 8
_LINE = 120  # characters


def sweep_tables(sweeps: Sequence[Sweep]) -> Iterator[Table]:
    """A row for each sweep: first the sublayers that every sweep has, then the test's and the weights."""
    if not sweeps:
        return
    sublayers = list(sweeps[0].layers)
    others = [
        name for name in dict.fromkeys(n for each in sweeps for n in each.layers) if name not in sublayers
    ]
    caption = "F1, sweep by sweep"
    if (components := len(sweeps[0].layers[sublayers[0]])) > _MOST_COMPONENTS:
        caption += f": the first {_MOST_COMPONENTS} of {components:,} components"
    widest = max(len(_cell(layer)) for each in sweeps for layer in each.layers.values())
    across = next((n for n in (6, 3) if n * (widest + 2) <= _LINE), 2)
    for names in (sublayers, others):
        for first in range(0, len(names), across):
            yield _table(caption, sweeps, names[first : first + across])
            caption = ""


def _cell(layer: Floats) -> str:
    return f"({', '.join(map(short, layer[:_MOST_COMPONENTS].tolist()))})"


def _table(caption: str, sweeps: Sequence[Sweep], names: list[str]) -> Table:
    rows = [
        [each.title, *(_cell(each.layers[name]) if name in each.layers else "" for name in names)]
        for each in sweeps
    ]
    return Table(caption, ["Sweep", *names], [row for row in rows if any(row[1:])], fills_width=True)
