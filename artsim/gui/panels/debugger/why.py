"""Why this category? The candidates of one presentation, in search order. Of many, the nearest."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.why import Candidate, Candidates, costs_in_words, costs_of, why_not
from artsim.core.numbers import match_text, vigilance_text
from artsim.gui.painting.lettering import RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.toolbar.vigilance import set_vigilance
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import column, label
from artsim.gui.widgets.sentence import Sentence
from artsim.gui.widgets.table import PADDING, Table
from artsim.gui.widgets.table_model import Cell, Column, Row
from artsim.narration.naming import input_label
from artsim.sim.feature_names import are_worth_naming
from artsim.sim.frame import Frame
from artsim.sim.gauge import read_gauge

_COLUMNS = (
    Column("Category", 0.16),
    Column("Choice", 0.14),
    Column("Match", 0.25),
    Column("Verdict", 0.25),
    Column("Flips when", 0.2, RIGHT),
)
_COLUMNS_WITH_COSTS = (
    Column("No.", 0.11, explanation="Category"),
    Column("Choice", 0.12),
    Column("Match", 0.19),
    Column("Verdict", 0.22),
    Column("Costs most", 0.2, explanation="The feature that fits this category worst"),
    Column("Flips when", 0.16, RIGHT),
)
_WIDE = 600  # from this width the sentence needs only two lines
_HINT = "Point at any category to hear why it did not win. Click a threshold to try it."
_TRY = "Try this vigilance. The run is replayed, so earlier choices may change too."


def _paint_category(candidate: Candidate, pen: Pen, rect: QRectF) -> None:
    j = candidate.category
    y = rect.center().y()
    x = rect.left() + 7 + max(8, text_width(str(j + 1), 11, True) / 2)
    badge = pen.badge(x, y, j, not candidate.is_new, 18)
    if candidate.is_new and rect.right() - badge.right() > 30:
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
    width = min(text_width(candidate.flip_text), rect.width() - PADDING)
    colour = None if candidate.tested else pen.theme.muted
    pen.text(right, y, candidate.flip_text, colour=colour, anchor=RIGHT, room=width + 0.5)
    pen.box(QRectF(right - width, y + 7, width, 1), pen.theme.idle_wire)


def _choice_text(choice: float) -> str:
    """A Gaussian model's is a logarithm, which may be large."""
    return f"{choice:.3f}" if abs(choice) < 10 else f"{choice:.4g}"


def _cost_cell(frame: Frame, j: int) -> Cell:
    if not (costs := costs_of(frame, j, 3)):
        return Cell("–", muted=True)
    lines = (f"{cost.text}: {cost.share:.0%} of the misfit" for cost in costs)
    return Cell(costs[0].name.name, explanation="\n".join(lines))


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
        shows_all = self.session.view.shows_all_candidates
        places = np.arange(len(candidates)) if shows_all else candidates.nearest
        folded = len(candidates) - len(candidates.nearest)
        columns = _COLUMNS_WITH_COSTS if are_worth_naming(frame.data) else _COLUMNS

        def make_row(k: int) -> Row:
            if k < len(places):
                return self._make_row(frame, candidates, int(places[k]))
            title = f"{folded:,} others, which match less"
            toggle = partial(self.session.change_view, shows_all_candidates=not shows_all)
            return self.fold_row(title, shows_all, toggle)

        search = IdentityKey(frame.run), frame.index, IdentityKey(frame.probed), shows_all
        self.show_rows(search, columns, len(places) + bool(folded), make_row, "No search is under way.")
        place = frame.step.attempt, search, self.height()
        if place != self._followed and frame.step.attempt is not None:
            self.scrollTo(self.rows.index(int(np.searchsorted(places, frame.step.attempt)), 0))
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
        if candidate.flip_rho is not None and not self.session.view.is_figure:
            action = partial(set_vigilance, self.session, candidate.flip_rho)
            flip = flip._replace(paint=partial(_paint_threshold, candidate), explanation=_TRY, action=action)
        cells = (
            Cell(f"{j + 1}{' (new)' * candidate.is_new}", paint=partial(_paint_category, candidate)),
            Cell(_choice_text(candidate.choice) if has_choice else "–", is_number=True, bold=tested),
            Cell(match, is_number=True, paint=paint_match),
            Cell(candidate.verdict, muted=True, paint=partial(_paint_verdict, candidate) if tested else None),
            *([_cost_cell(frame, j)] if are_worth_naming(frame.data) else []),
            flip,
        )
        fill = self.session.theme.tint(candidate.passed) if tested else None
        row = Row(cells, category=j, fill=fill, is_outlined=k == frame.step.attempt)
        if candidate.step is None or frame.probed:
            return row._replace(explanation="Never tested: the search ended above this row.")
        go_there = partial(self._player.go_to, frame.index, candidate.step)
        return row._replace(explanation="Go to this verdict", action=go_there)


def _subject_text(frame: Frame) -> str:
    if not frame.presentation:
        return ""
    return (
        f"The search for {input_label(frame, frame.presentation)}, at vigilance {vigilance_text(frame.rho)}"
    )


class WhyTab(Tab):
    title = "Why?"
    explanation = "The candidates in search order, and the vigilance at which each verdict flips"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.table = CandidateTable(session, player)
        self.sentence = Sentence(session, "Why not")
        self.sentence.setToolTip(_HINT)
        self.subject_line = label(style="strong")
        parts = self.subject_line, self.table, self.sentence
        self.setLayout(column(*parts, spacing=2, margins=(12, 4, 4, 2), grow=self.table))
        self.subject_line.setVisible(session.view.is_figure)  # in the window, the strip says this
        session.moved.connect(self.restart)
        session.view_changed.connect(self.restart)

    def resizeEvent(self, event: object) -> None:
        self.restart()  # keeps the current candidate in view

    def restart(self) -> None:
        if self.isVisible():
            self.table.show_search()
            width = self.width() / self.session.zoom - 16
            height = 48 if width < _WIDE and are_worth_naming(self.session.frame.data) else 34
            words = self._words(2)
            if not self.sentence.fits(words, 12, width * 1.05, height):
                words = self._words(1)
            self.sentence.say(
                words, 12 if self.sentence.fits(words, 12, width * 1.05, height) else 11, height
            )
            self.subject_line.setText(_subject_text(self.session.frame))

    def _words(self, features: int) -> str:
        """About the category that is lit, or else about the nearest rival."""
        session = self.session
        frame = session.frame
        j = session.lit_category
        if session.view.hides_future and not frame.is_last_step:
            return ""
        if not frame.presentation and session.is_computing:
            return "Computing…"
        if j is not None:
            return f"{why_not(frame, j)} {costs_in_words(frame, j, features)}".strip()
        if not frame.presentation:
            hint = f"Step into the run, or click a {frame.data.noun}, to see its search."
            return "" if session.view.is_figure else hint
        candidates = Candidates(frame)
        if not len(candidates.rivals):
            return "" if session.view.is_figure else _HINT
        j = int(candidates.nodes[candidates.rivals[0]])
        sentence = why_not(frame, j).replace(f"Category {j + 1}", f"The nearest rival, category {j + 1},", 1)
        return f"{sentence} {costs_in_words(frame, j, features)}".strip()
