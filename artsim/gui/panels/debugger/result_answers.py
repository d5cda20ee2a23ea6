"""One test's answers: as a confusion matrix, and as a list in which each is a link to its search."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from artsim.analysis.marking import Basis
from artsim.analysis.recognition import Outcome
from artsim.core.arrays import Array, Ints
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.theme import legible_on, mix
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.session import Session
from artsim.gui.widgets.table import PADDING, Table
from artsim.gui.widgets.table_model import Cell, Column, Row
from artsim.narration.naming import tested_name
from artsim.sim.dataset import Dataset

_MOST_CLASSES = 40
_NO_TRUTH = "No row has a right answer to compare with."
_ROW, _IS, _CALLED, _LINK = Column("Row", 35), Column("Is", 24), Column("Called", 24), Column("", 17, RIGHT)
_PICTURE = Column("", 9)
_MOST_VALUES_SHOWN = 4
_NUMBERED = re.compile(r"\b(category|cluster|pattern) (?=\d)")  # the number alone is title enough


def input_name(outcome: Outcome, training: Dataset, k: int) -> str:
    data = outcome.rows
    row = outcome.row(k)
    name = (data.row_name(row) or data.row_title(row)) if data is training else tested_name(data, row)
    return name if outcome.copies is None else f"{name}, copy {outcome.copy_number(k):,}"


def _paint_truth(name: str, k: int | None, pen: Pen, rect: QRectF) -> None:
    indent = PADDING if k is None else 18
    if k is not None:
        pen.circle(rect.left() + 9, rect.center().y(), 4, pen.theme.category(k))
    pen.text(rect.left() + indent, rect.center().y(), name, room=rect.width() - indent - 2)


def _paint_count(count: int, total: int, is_right: bool | None, pen: Pen, rect: QRectF) -> None:
    """The more of its class it holds, the stronger its colour. `is_right` is None for no answer."""
    theme = pen.theme
    colour = theme.idle_bar if is_right is None else theme.verdict(is_right)
    fill = mix(theme.panel, colour, 0.12 + 0.88 * count / total if count else 0)
    pen.box(inset(rect, 1, 1.5), fill, radius=3)
    text = first_fitting(rect.width() - 3, f"{count:,}", size=11)
    ink = legible_on(fill) if count else theme.muted
    pen.text(rect.center().x(), rect.center().y(), text, 11, ink, anchor=CENTRE)


class Confusion(Table):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Confusion matrix", row_height=30)

    def fit(self) -> None:
        self.row_height = clamp(
            self.viewport().height() // max(1, self.rows.count) / self.session.zoom, 17, 30
        )
        super().fit()

    def column_widths(self, room: float) -> list[float]:
        """The last column has the longest title."""
        widest = 96 * self.session.zoom
        if (answers := len(self.rows.columns) - 1) < 2:
            return [widest] * (answers + 1)
        share = (room - widest) / answers
        last = clamp(share, (text_width(self.rows.columns[-1].title, 11) + 10) * self.session.zoom, widest)
        return [widest, *[min(widest, (room - widest - last) / (answers - 1))] * (answers - 1), last]

    def show_outcome(self, found: Outcome | None) -> None:
        if found is None:
            self.show_message("")
        elif not found.score.labelled:
            self.show_message(_NO_TRUTH)
        elif found.score.outputs.is_continuous:
            self.show_message("A continuous target has no classes to confuse.")
        elif len(names := found.score.data.class_names or ()) > _MOST_CLASSES:
            self.show_message(f"The matrix is drawn for up to {_MOST_CLASSES} classes. Export it for more.")
        else:
            titles = (_NUMBERED.sub("", name) for name in found.answers)
            columns = [Column("is ↓  called →", 1), *(Column(title, 1, CENTRE) for title in titles)]
            self.show_rows(IdentityKey(found), columns, len(names), partial(_confusion_row, found), "")


def _confusion_row(found: Outcome, truth: int) -> Row:
    score = found.score
    assert score.confusion is not None
    name = (score.data.class_names or ())[truth]
    counts = score.confusion[truth].tolist()
    colour = None if found.basis is Basis.MAJORITY else truth  # there, classes have no colours of categories
    cells = [Cell(name, paint=partial(_paint_truth, name, colour))]
    for k, count in enumerate(counts):
        paint = partial(_paint_count, count, sum(counts), None if k == len(counts) - 1 else k == truth)
        explanation = f"{count:,} of “{name}” called “{found.answers[k]}”"
        cells.append(Cell(str(count), is_number=True, paint=paint, explanation=explanation))
    return Row(cells)


def _paint_input(name: str, values: str, is_right: bool | None, pen: Pen, rect: QRectF) -> None:
    y = rect.center().y()
    if is_right is not None:
        pen.sign(rect.left() + 9, y, 6, is_right)
    end = pen.text(rect.left() + 19, y, name, bold=True, room=rect.width() - 21) + 6
    pen.text(end, y, first_fitting(rect.right() - end, values), colour=pen.theme.muted)


def _paint_pattern(data: Dataset, values: Array, pen: Pen, rect: QRectF) -> None:
    CellLayout.of(data).fit(pen, inset(rect, 2), gaps=False).paint(pen, data.scale.apply(values))


class Answers(Table):
    def __init__(self, session: Session, name: str, show_search: Callable[[Outcome, int], None]) -> None:
        super().__init__(session, name, row_height=20)
        self._show_search = show_search

    def show_answers(self, found: Outcome | None, inputs: Sequence[int] | Ints, message: str = "") -> None:
        if found is None:
            self.show_message("")
            return
        has_picture = not CellLayout.of(found.rows).is_row
        self.row_height = 36 if has_picture else 20
        columns = [_PICTURE, _ROW, _IS, _CALLED, _LINK]
        if not has_picture:
            columns.remove(_PICTURE)
        if not found.score.labelled:
            columns.remove(_IS)
        make_row = partial(self._make_row, found, columns, inputs)
        message = message if found.score.labelled else _NO_TRUTH
        self.show_rows(IdentityKey(found), columns, len(inputs), make_row, message)

    def _make_row(
        self, found: Outcome, columns: list[Column], inputs: Sequence[int] | Ints, place: int
    ) -> Row:
        k = int(inputs[place])
        name = input_name(found, self.session.experiment.data, k)
        values = found.values(k)
        listed = f"({', '.join(f'{x:g}' for x in values)})" if len(values) <= _MOST_VALUES_SHOWN else ""
        is_number = found.score.outputs.is_continuous
        cells = {
            _PICTURE: Cell("", paint=partial(_paint_pattern, found.rows, values)),
            _ROW: Cell(name, paint=partial(_paint_input, name, listed, found.is_right(k))),
            _IS: Cell(found.truth(k)),
            _CALLED: Cell(found.answer(k), is_number, muted=found.answer(k) == found.basis.no_answer),
            _LINK: Cell("" if self.session.view.is_figure else "search ›", muted=True),
        }
        return Row(
            [cells[column] for column in columns], "Watch its search", partial(self._show_search, found, k)
        )
