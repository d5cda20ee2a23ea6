"""Where the parts of a diagram go."""

from itertools import accumulate
from typing import NamedTuple

EMPTY = "."
_GAP = 8


class Place(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Grid:
    """A table of parts' names, written as text. A part takes the rectangle of the cells that name it.

    The first line has the columns' widths, and each other line starts with its row's height. A size
    such as 90+2 is at least 90, and takes 2 shares of any room that is left over.
    """

    def __init__(self, table: str) -> None:
        self._table = table.strip()
        widths, *rows = (line.split() for line in table.strip().splitlines())
        self._columns = [_track(width) for width in widths]
        self._rows = [_track(row[0]) for row in rows]
        self._cells: dict[str, list[tuple[int, int]]] = {}
        for r, (_, *names) in enumerate(rows):
            for c, name in enumerate(names):
                if name != EMPTY:
                    self._cells.setdefault(name, []).append((r, c))

    def with_column(self, name: str, width: str) -> "Grid":
        """One more part, at the right of all."""
        widths, *rows = self._table.splitlines()
        return Grid("\n".join([f"{widths} {_GAP} {width}", *(f"{row} {EMPTY} {name}" for row in rows)]))

    def with_row(self, name: str, height: str) -> "Grid":
        """One more part, under all."""
        return Grid(f"{self._table}\n{_GAP}\n{height} " + f"{name} " * len(self._columns))

    def fit(self, width: float, height: float) -> float:
        """How many times its least size goes into that room."""
        return min(width / _least(self._columns), height / _least(self._rows))

    def places(self, width: float, height: float) -> dict[str, Place]:
        xs = _edges(self._columns, width)
        ys = _edges(self._rows, height)
        places = {}
        for name, cells in self._cells.items():
            top, left = cells[0]
            bottom, right = cells[-1]
            places[name] = Place(xs[left], ys[top], xs[right + 1] - xs[left], ys[bottom + 1] - ys[top])
        return places


class _Track(NamedTuple):
    least: float
    shares: float


def _track(size: str) -> _Track:
    least, _, shares = size.partition("+")
    return _Track(float(least), float(shares or 0))


def _least(tracks: list[_Track]) -> float:
    return sum(track.least for track in tracks)


def _edges(tracks: list[_Track], room: float) -> list[float]:
    share = (room - _least(tracks)) / sum(track.shares for track in tracks)
    return list(accumulate((track.least + track.shares * share for track in tracks), initial=0.0))
