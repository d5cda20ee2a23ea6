"""The list of the rows under vigilance, each a link to its search."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF

from artsim.analysis.novelty import Alarm, Novelty
from artsim.core.numbers import match_text
from artsim.gui.painting.lettering import CENTRE, LEFT, RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.session import Session
from artsim.gui.widgets.table import PADDING, Table
from artsim.gui.widgets.table_model import Cell, Column, Row
from artsim.sim.run import Run

_ROW = Column("Row", 1, LEFT, "Its number in the file")
_NAME = Column("Name", 1)
_MATCH = Column("Match", 1, RIGHT, "With the nearest category. Click to list the lowest first")
_SORTED_MATCH = Column("Match ▴", 1, RIGHT, "Click to list the rows as they came")
_NEAREST = Column("Nearest", 1, CENTRE, "The category that matches it best")
_REASONS = Column("What cost the match", 1, explanation="The features that fit the nearest category worst")
_SAMPLED_NAMES = 20


def _paint_badge(j: int, pen: Pen, rect: QRectF) -> None:
    pen.badge(rect.center().x(), rect.center().y(), j, size=17)


def _paint_match(text: str, pen: Pen, rect: QRectF) -> None:
    pen.text(rect.right() - PADDING, rect.center().y(), text, 12, pen.theme.reset, True, RIGHT)


def _paint_reasons(alarm: Alarm, pen: Pen, rect: QRectF) -> None:
    room = rect.width() - 2 * PADDING
    texts = [*filter(None, (alarm.reasons, *alarm.briefer_reasons))]
    pen.text(rect.left() + PADDING, rect.center().y(), first_fitting(room, *texts) or texts[-1], room=room)


class AlarmList(Table):
    def __init__(self, session: Session, show_search: Callable[[int], None]) -> None:
        self._widths: dict[Column, float] = {}  # of all but the last, which takes the rest
        super().__init__(session, "Rows under vigilance", row_height=21)
        self._show_search = show_search
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().sectionClicked.connect(self._sort_by)

    def _sort_by(self, section: int) -> None:
        self.session.change_view(sorts_alarms=self.rows.columns[section] is _MATCH)

    def fit(self) -> None:
        """A short list leaves the rest of the height to the chart."""
        super().fit()
        rows = self.rows.count * self.verticalHeader().defaultSectionSize()
        self.setMaximumHeight(self.horizontalHeader().sizeHint().height() + rows + 4)

    def column_widths(self, room: float) -> list[float]:
        widths = [min(width * self.session.zoom, room * 0.34) for width in self._widths.values()]
        return [*widths, room - sum(widths)]

    def show_alarms(self, found: Novelty | None) -> None:
        if not found or not len(found.alarms):
            self.show_message("")
            return
        data = found.data
        sample = found.rows[found.alarms[:: 1 + len(found.alarms) // _SAMPLED_NAMES]].tolist()
        names = max(text_width(data.row_name(row)) for row in sample)
        numbers = text_width(f"{data.row_number(data.rows - 1):,}")
        match = _SORTED_MATCH if self.session.view.sorts_alarms else _MATCH
        self._widths = {_ROW: max(numbers, 24) + 12, _NAME: max(names, 32) + 12, match: 52, _NEAREST: 54}
        if not names:
            del self._widths[_NAME]
        make_row = partial(self._make_row, found, found.run.fork())
        self.show_rows(IdentityKey(found), (*self._widths, _REASONS), len(found.alarms), make_row, "")

    def _make_row(self, found: Novelty, run: Run, k: int) -> Row:
        place = int(found.alarms[found.ranking[k] if self.session.view.sorts_alarms else k])
        alarm = found.alarm_at(place, run)
        j = alarm.nearest
        match = match_text(alarm.match, alarm.rho)
        match += "0" * (5 - len(match))
        cells = {
            _ROW: Cell(f"{found.data.row_number(alarm.row):,}", is_number=True),
            _NAME: Cell(found.data.row_name(alarm.row)),
            _MATCH: Cell(match, is_number=True, paint=partial(_paint_match, match)),
            _NEAREST: Cell(str(j + 1), True, paint=partial(_paint_badge, j)) if j >= 0 else Cell(""),
            _REASONS: Cell(alarm.reasons, paint=partial(_paint_reasons, alarm), explanation=alarm.reasons),
        }
        cells[_SORTED_MATCH] = cells[_MATCH]
        shown = [cells[column] for column in self.rows.columns]
        return Row(shown, "See its search", partial(self._show_search, place))
