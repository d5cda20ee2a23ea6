"""Why this category? The candidates of one presentation, in search order."""

from functools import partial

from PySide6.QtCore import QRectF

from artsim.analysis.why import Candidate, Candidates, why_not
from artsim.core.numbers import match_text
from artsim.gui.painting.lettering import RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.toolbar.vigilance import set_vigilance
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import column
from artsim.gui.widgets.sentence import Sentence
from artsim.gui.widgets.table import PADDING, Table
from artsim.gui.widgets.table_model import Cell, Column, Row
from artsim.sim.frame import Frame
from artsim.sim.gauge import read_gauge

_COLUMNS = (
    Column("Category", 0.16),
    Column("Choice", 0.14),
    Column("Match", 0.25),
    Column("Verdict", 0.25),
    Column("Flips when", 0.2, RIGHT),
)
_TRY = "Try this vigilance. The run is replayed, so earlier choices may change too."


def _paint_category(candidate: Candidate, pen: Pen, rect: QRectF) -> None:
    j = candidate.category
    y = rect.center().y()
    x = rect.left() + 7 + max(8, text_width(str(j + 1), 11, True) / 2)
    badge = pen.badge(x, y, j, not candidate.is_new, 18)
    if candidate.is_new:
        pen.text(badge.right() + 5, y, "new", 11, pen.theme.muted)


def _paint_match(candidate: Candidate, text: str, rho: float, lowest: float, pen: Pen, rect: QRectF) -> None:
    """The number, and a bar with a mark at vigilance."""
    theme = pen.theme
    y = rect.center().y()
    end = pen.text(rect.left() + PADDING, y, text, bold=candidate.tested)
    bar = QRectF(max(end + 5, rect.left() + 46), y - 3.5, 0, 7)
    bar.setRight(max(bar.left(), rect.right() - 6))
    match, mark = (clamp((value - lowest) / (1 - lowest), 0, 1) for value in (candidate.match, rho))
    colour = theme.verdict(candidate.passed) if candidate.tested else theme.idle_wire
    pen.box(bar, theme.off, radius=2)
    pen.box(bar.adjusted(0, 0, (match - 1) * bar.width(), 0), colour, radius=2)
    pen.box(QRectF(bar.left() + mark * bar.width() - 0.75, y - 7, 1.5, 14), theme.ink)


def _paint_verdict(candidate: Candidate, pen: Pen, rect: QRectF) -> None:
    pen.verdict(rect.left() + PADDING, rect.center().y(), candidate.verdict, candidate.passed, 12)


def _paint_threshold(candidate: Candidate, pen: Pen, rect: QRectF) -> None:
    """Underlined, as a link."""
    right = rect.right() - PADDING
    y = rect.center().y()
    width = text_width(candidate.flip_text)
    pen.text(
        right, y, candidate.flip_text, colour=None if candidate.tested else pen.theme.muted, anchor=RIGHT
    )
    pen.box(QRectF(right - width, y + 7, width, 1), pen.theme.idle_wire)


class CandidateTable(Table):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Candidates in search order", row_height=23)
        self._player = player
        self._followed: object = None

    def show_search(self) -> None:
        frame = self.session.frame
        if self.session.view.hides_future and not frame.is_last_step:
            self.show_message("Hidden until the search is over: it would give the answers away.")
            return
        candidates = Candidates(frame)
        make_row = partial(self._make_row, frame, candidates)
        search = IdentityKey(frame.run), frame.index, IdentityKey(frame.probed)
        self.show_rows(search, _COLUMNS, len(candidates), make_row, "No search is under way.")
        place = frame.step.attempt, search, self.height()
        if place != self._followed and frame.step.attempt is not None:
            self.scrollTo(self.rows.index(frame.step.attempt, 0))
        self._followed = place

    def _make_row(self, frame: Frame, candidates: Candidates, k: int) -> Row:
        assert frame.presentation
        candidate = candidates[k]
        tested = candidate.tested
        j = candidate.category
        gauge = read_gauge(frame.rho, frame.presentation.search, k, j)
        match = gauge.match_text if len(gauge.match_text) > 4 else match_text(candidate.match, 0.001)
        paint_match = partial(_paint_match, candidate, match, gauge.rho, frame.display.lowest_vigilance)
        has_choice = not candidate.is_new or frame.model.has_uncommitted_weights
        flip = Cell(candidate.flip_text, muted=not tested)
        if candidate.flip_rho is not None:
            action = partial(set_vigilance, self.session, candidate.flip_rho)
            flip = flip._replace(paint=partial(_paint_threshold, candidate), explanation=_TRY, action=action)
        cells = (
            Cell(f"{j + 1}{' (new)' * candidate.is_new}", paint=partial(_paint_category, candidate)),
            Cell(f"{candidate.choice:.3f}" if has_choice else "–", is_number=True, bold=tested),
            Cell(match, is_number=True, paint=paint_match),
            Cell(candidate.verdict, muted=True, paint=partial(_paint_verdict, candidate) if tested else None),
            flip,
        )
        fill = self.session.theme.tint(candidate.passed) if tested else None
        row = Row(cells, category=j, fill=fill, is_outlined=k == frame.step.attempt)
        if candidate.step is None or frame.probed:
            return row._replace(explanation="Never tested: the search ended above this row.")
        go_there = partial(self._player.go_to, frame.index, candidate.step)
        return row._replace(explanation="Go to this verdict", action=go_there)


class WhyTab(Tab):
    title = "Why?"
    explanation = "The candidates in search order, and the vigilance at which each verdict flips"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.table = CandidateTable(session, player)
        self.sentence = Sentence(session, "Why not")
        self.setLayout(column(self.table, self.sentence, spacing=2, margins=(12, 4, 4, 2), grow=self.table))
        session.moved.connect(self.restart)
        session.view_changed.connect(self.restart)

    def resizeEvent(self, event: object) -> None:
        self.restart()  # keeps the current candidate in view

    def restart(self) -> None:
        if self.isVisible():
            self.table.show_search()
            frame = self.session.frame
            j = self.session.lit_category
            hint = "Point at any category to hear why it did not win. Click a threshold to try it."
            if not frame.presentation:
                hint = f"Step into the run, or click a {frame.data.noun}, to see its search."
            if self.session.is_computing and not frame.presentation:
                hint = "Computing…"
                j = None
            is_hidden = self.session.view.hides_future and not frame.is_last_step
            self.sentence.say("" if is_hidden else hint if j is None else why_not(frame, j))
