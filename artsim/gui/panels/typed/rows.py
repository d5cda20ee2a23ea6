"""The rows that the table shows, training or test, and what can be done to them.

A place is a row's position in the table: for training rows, in the order of presentation.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from artsim.core.arrays import Ints
from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.files.typed.clipboard import pasted_rows
from artsim.files.typed.rows import RowForm, TypedRow, dataset_of, split_rows, typed_row
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.sim import edits, typed_edits
from artsim.sim.dataset import Dataset
from artsim.sim.text import one_line
from artsim.sim.typed_edits import Edit

_LONGEST_REST = 5_000  # characters that are pasted as the rest of a row that was begun


class TypedRows(QObject):
    """A method that cannot make its edit raises InputError."""

    added = Signal()
    line_changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._reader = Worker(self)
        self._reader.failed.connect(session.show_error)
        session.replaced.connect(self._reader.cancel)

    @property
    def is_test(self) -> bool:
        return self._session.view.table_part == "Test"

    @property
    def data(self) -> Dataset:
        experiment = self._session.experiment
        if not self.is_test:
            return experiment.data
        return experiment.test or experiment.data.subset(np.zeros(0, int))

    @property
    def order(self) -> Ints:
        return np.arange(self.data.rows) if self.is_test else self._session.experiment.order

    @property
    def form(self) -> RowForm:
        experiment = self._session.experiment
        data = experiment.data
        has_classes = bool(experiment.model.teacher or data.class_names or self.data.class_names)
        if not typed_edits.has_width(experiment):
            return RowForm(has_classes=has_classes)
        return RowForm(data.features, data.is_binary, has_classes)

    # The line that is being typed

    @property
    def line(self) -> str:
        return self._session.view.typed_line

    @property
    def unfinished(self) -> TypedRow:
        return typed_row(self.line, self.form)

    def set_line(self, line: str) -> None:
        self._session.record_view(typed_line=line)  # no other panel need be repainted
        self.line_changed.emit()

    def type(self, text: str) -> None:
        """Where the line holds a whole row and the start of another, the first is added."""
        for mark in text:
            self.set_line((self.line + mark).lstrip(" \t,;"))
            first, rest = split_rows(self.line, self.form)
            if first:
                self._append("Type Row", dataset_of([typed_row(first, self.form)], self.form.width))
                self.set_line(rest)

    def end_line(self) -> None:
        if self.line:
            self._append("Type Row", dataset_of([self.unfinished], self.form.width))
            self.set_line("")

    def paste(self, text: str) -> None:
        if not text.strip():
            raise InputError("The clipboard holds no text. Copy some rows, then paste.")
        is_short_line = len(text) <= _LONGEST_REST and "\n" not in text.strip()
        if self.line and is_short_line:
            self.set_line(self.line + text.strip())
            return
        read = partial(pasted_rows, text, self._session.experiment.data, self.form)
        self._reader.submit(read, partial(self._add_pasted, self._session.view.table_part), wait_seconds=0.05)

    def _add_pasted(self, part: str, rows: Dataset) -> None:
        self._session.change_view(table_part=part)
        try:
            self._append("Paste Rows", rows)
        except InputError as error:
            self._session.show_error(str(error))
            return
        if len(rows.left_out):
            self._session.tell(
                f"Left out of the paste, for a missing value: {counted(len(rows.left_out), 'row')}."
            )

    def _append(self, title: str, rows: Dataset) -> None:
        self._edit(title, partial(typed_edits.append_rows, rows=rows))
        self.added.emit()

    # The rows that are there

    def set_values(self, place: int, first: int, values: Sequence[float], gesture: object = None) -> None:
        row = int(self.order[place])
        if not np.array_equal(self.data.values[row, first : first + len(values)], values):
            self._edit("Type Values", lambda old: typed_edits.set_values(old, row, first, values), gesture)

    def rename(self, place: int, name: str) -> None:
        self._edit("Rename Row", partial(edits.rename, row=int(self.order[place]), name=one_line(name)))

    def tag(self, place: int, name: str) -> None:
        self._edit("Tag Row", partial(edits.tag, rows=self.order[[place]], name=one_line(name)))

    def duplicate(self, place: int) -> None:
        self._edit("Duplicate Row", partial(edits.duplicate, row=int(self.order[place])))

    def delete(self, places: Ints) -> None:
        self._edit("Delete Rows", partial(typed_edits.delete_rows, rows=self.order[places]))

    def move(self, place: int, to: int) -> None:
        if self.is_test:
            raise InputError("Test rows are not learned, so their order changes nothing.")
        self._edit("Move Row", partial(edits.move, row=int(self.order[place]), place=to))

    def _edit(self, title: str, edit: Edit, gesture: object = None) -> None:
        session = self._session
        old = session.experiment
        new = typed_edits.on_test(old, edit) if self.is_test else edit(old)
        session.edit(title, lambda _: new, gesture)
        if new.model.kind is not old.model.kind:
            text = f"{old.model.title} takes only 0 and 1, so the model is now {new.model.title}."
            session.tell(text, {"Undo": session.history.undo})
