"""The pattern in the editor: a row of the data, or a sketch that is not part of it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from artsim.core.arrays import Array
from artsim.gui.state.history import Change
from artsim.gui.state.session import Session
from artsim.sim import edits
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment

SKETCH = "sketch"
_ON_A_COPY = "You are painting on a copy. The pattern that was loaded is unchanged."


class Selection(QObject):
    changed = Signal()

    def __init__(self, session: Session, sketch_field: str = "sketch") -> None:
        """`sketch_field` is where the view state keeps its sketch."""
        super().__init__(session)
        self._session = session
        self._sketch_field = sketch_field
        self._paints_loaded = False  # the user has asked to change this loaded data
        self._added: int | None = None  # the row that the user has just made
        session.watch(self, ("selected_row", sketch_field), self._follow_view)
        session.replaced.connect(self._reset)
        session.edited.connect(self._check)

    @property
    def _row(self) -> int:
        return self._session.view.selected_row or 0

    @property
    def sketch(self) -> Array | None:
        values = getattr(self._session.view, self._sketch_field)
        fits = values is not None and len(values) == self.data.features
        return np.array(values, self.data.values.dtype) if fits else None

    @property
    def data(self) -> Dataset:
        return self._session.experiment.data

    @property
    def row(self) -> int | None:
        is_sketch = getattr(self._session.view, self._sketch_field) is not None
        return min(self._row, self.data.rows - 1) if self.data.rows and not is_sketch else None

    @property
    def blank(self) -> Array:
        return self.data.scale.low.astype(self.data.values.dtype)

    @property
    def values(self) -> Array:
        if self.sketch is not None:
            return self.sketch
        return self.blank if self.row is None else self.data.values[self.row]

    @property
    def name(self) -> str:
        return SKETCH if self.row is None else self.data.row_name(self.row)

    @property
    def paints_on_copy(self) -> bool:
        """Whether painting goes to a sketch, so that a stray click cannot change what was loaded."""
        return self.data.is_loaded and not self._paints_loaded and self.row not in (None, self._added)

    def select(self, row: int, is_new: bool = False) -> None:
        if is_new:
            self._added = row
        if (notice := self._session.notice) and notice.text == _ON_A_COPY:
            self._session.tell("")
        self._session.change_view(selected_row=row, **{self._sketch_field: None})

    def start_sketch(self) -> None:
        self._show_sketch(self.values)

    def _show_sketch(self, values: Array) -> None:
        sketch = tuple(values.tolist()) if len(values) == self.data.features else None
        self._session.change_view(**{self._sketch_field: sketch})

    def stop_sketch(self) -> None:
        self.select(self._row)

    def paint(self, values: Array, gesture: object) -> None:
        if self.paints_on_copy and not np.array_equal(values, self.values):
            self.start_sketch()
            self._session.tell(_ON_A_COPY, {"Change the pattern itself": self.keep_sketch})
        self.set_values("Paint", values, gesture)

    def keep_sketch(self) -> None:
        """Replace the pattern with its sketch. From then on, painting changes the data."""
        if (sketch := self.sketch) is not None:
            self._paints_loaded = True
            self.stop_sketch()
            self.set_values("Keep the Sketch", sketch)

    def set_values(self, title: str, values: Array, gesture: object = None) -> None:
        row = self.row
        if np.array_equal(values, self.values):
            return
        if self.sketch is not None:
            before = partial(self._show_sketch, self.sketch)
            after = partial(self._show_sketch, values)
            self._session.history.push(Change(title, before, after, gesture))
        elif row is None:
            self._session.edit(title, lambda experiment: edits.add_rows(experiment, values[None]), gesture)
        else:
            self._session.edit(title, lambda experiment: edits.set_row(experiment, row, values), gesture)

    def add(self, values: Array) -> None:
        self._grow("Add Pattern", lambda experiment: edits.add_rows(experiment, values[None]))

    def duplicate(self) -> None:
        if (row := self.row) is not None:
            self._grow("Duplicate Pattern", lambda experiment: edits.duplicate(experiment, row))

    def _grow(self, title: str, change: Callable[[Experiment], Experiment]) -> None:
        rows = self.data.rows
        self._session.edit(title, change)
        if self.data.rows > rows:
            self.select(rows, is_new=True)

    def delete(self) -> None:
        if (row := self.row) is not None:
            place = edits.place_of(self._session.experiment, row)
            self._session.edit("Delete Pattern", lambda experiment: edits.delete(experiment, np.array([row])))
            order = self._session.experiment.order
            self.select(int(order[min(place, len(order) - 1)]) if len(order) else 0)

    def rename(self, row: int, name: str) -> None:
        if row < self.data.rows and name != self.data.row_name(row):
            self._session.edit("Rename Pattern", lambda experiment: edits.rename(experiment, row, name))

    def tag(self, class_name: str) -> None:
        if (row := self.row) is not None and class_name != self.data.class_name(row):
            self._session.edit(
                "Tag Pattern", lambda experiment: edits.tag(experiment, np.array([row]), class_name)
            )

    def move(self, place: int) -> None:
        if (row := self.row) is not None and place != edits.place_of(self._session.experiment, row):
            self._session.edit("Move Pattern", lambda experiment: edits.move(experiment, row, place))

    def _follow_view(self) -> None:
        if self._row != self._added:
            self._added = None
        self.changed.emit()

    def _reset(self) -> None:
        self._paints_loaded = False
        self._added = None
        self.changed.emit()

    def _check(self) -> None:
        if self.sketch is None:  # it may no longer fit the data
            self._session.record_view(**{self._sketch_field: None})
        self.changed.emit()
