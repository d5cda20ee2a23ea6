"""Why this category? The candidates of one presentation, in search order."""

from functools import partial

from PySide6.QtCore import QRectF

from artsim.analysis.why import Candidate, Candidates, why_not
from artsim.core.numbers import match_text
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.toolbar.vigilance import set_vigilance
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import column
from artsim.gui.widgets.panel import ScrollingPanel
from artsim.gui.widgets.sentence import Sentence
from artsim.sim.gauge import read_gauge

_ROW, _HEADER = 23, 20
# Each column's title, its place as a share of the width, and its alignment.
_COLUMNS = (
    ("Category", 0.01, 0),
    ("Choice", 0.27, RIGHT),
    ("Match", 0.31, 0),
    ("Verdict", 0.57, 0),
    ("Flips when", 0.99, RIGHT),
)


class CandidateTable(ScrollingPanel):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Candidates in search order", has_links=True)
        self._player = player

    def paint(self, pen: Pen, scene: Scene) -> None:
        theme, candidates, width = pen.theme, Candidates(scene.frame), self.area.width() - self.GUTTER
        if self.session.hides_future and not scene.frame.is_last_step:
            words = "Hidden until the search is over: it would give the answers away."
            pen.text(width / 2, self.area.center().y(), words, colour=theme.muted, anchor=CENTRE, room=width)
            return
        rows = self.rows_in_view(
            len(candidates), _ROW, _HEADER, scene.frame.step.attempt, scene.frame.presentation
        )
        with pen.layer(clip=self.area.adjusted(0, _HEADER, 0, 0)):
            for k, rect in rows:
                self._paint_row(pen, scene, inset(rect, 0, 1), k, candidates[k])
        for title, share, anchor in _COLUMNS:
            pen.text(width * share, 9, title, 11, theme.muted, anchor=anchor)
        pen.box(QRectF(0, _HEADER - 1, width, 1), theme.hairline)
        scene.explain(QRectF(0, 0, width, _HEADER), "")
        if not len(candidates):
            pen.text(
                width / 2,
                self.area.center().y(),
                "No search is under way.",
                colour=theme.muted,
                anchor=CENTRE,
            )

    def _paint_row(self, pen: Pen, scene: Scene, row: QRectF, k: int, candidate: Candidate) -> None:
        frame, theme, y, j = scene.frame, pen.theme, row.center().y(), candidate.category
        assert frame.presentation
        x = [row.width() * share for _, share, _ in _COLUMNS]
        verdict, is_bold = candidate.passed if candidate.tested else None, candidate.tested
        is_lit = j == scene.focus.category or k == frame.step.attempt
        pen.box(row, theme.tint(verdict) if is_bold else None, theme.idle_bar if is_lit else None, 5)
        badge = pen.badge(
            x[0] + 4 + max(8, text_width(str(j + 1), 11, True) / 2), y, j, not candidate.is_new, 18
        )
        if candidate.is_new:
            pen.text(badge.right() + 5, y, "new", 11, theme.muted)
        has_choice = not candidate.is_new or frame.model.uncommitted() is not None
        pen.text(x[1], y, f"{candidate.choice:.3f}" if has_choice else "–", bold=is_bold, anchor=RIGHT)

        gauge = read_gauge(frame.rho, frame.presentation.search, k, candidate.category)
        text = gauge.match_text if len(gauge.match_text) > 4 else match_text(candidate.match, 0.001)
        end, lowest = pen.text(x[2], y, text, bold=is_bold), frame.display.lowest_vigilance
        bar = QRectF(max(end + 5, x[2] + 42), y - 3.5, 0, 7)
        bar.setRight(max(bar.left(), x[3] - 10))
        match, rho = (clamp((value - lowest) / (1 - lowest), 0, 1) for value in (candidate.match, gauge.rho))
        pen.box(bar, theme.off, radius=2)
        pen.box(
            bar.adjusted(0, 0, (match - 1) * bar.width(), 0),
            theme.verdict(verdict) if is_bold else theme.idle_wire,
            radius=2,
        )
        pen.box(QRectF(bar.left() + rho * bar.width() - 0.75, y - 7, 1.5, 14), theme.ink)
        if is_bold:
            pen.verdict(x[3], y, candidate.verdict, candidate.passed, 12)
        else:
            pen.text(x[3], y, candidate.verdict, colour=theme.muted)

        if candidate.step is None or frame.probed:
            scene.explain(row, "Never tested: the search ended above this row.", j)
        else:
            scene.link(row, partial(self._player.go_to, frame.index, candidate.step), "Go to this verdict", j)
        pen.text(x[4], y, candidate.flip_text, colour=theme.ink if is_bold else theme.muted, anchor=RIGHT)
        if candidate.flip_rho is not None:
            flip = QRectF(
                x[4] - text_width(candidate.flip_text),
                row.top(),
                text_width(candidate.flip_text),
                row.height(),
            )
            pen.box(QRectF(flip.left(), y + 7, flip.width(), 1), theme.idle_wire)
            explanation = "Try this vigilance. The run is replayed, so earlier choices may change too."
            scene.link(
                inset(flip, -3, 0), partial(set_vigilance, self.session, candidate.flip_rho), explanation, j
            )


class WhyTab(Tab):
    title = "Why?"
    explanation = "The candidates in search order, and the vigilance at which each verdict flips"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.table, self.sentence = CandidateTable(session, player), Sentence(session, "Why not")
        self.setLayout(column(self.table, self.sentence, spacing=2, margins=(12, 4, 2, 2), grow=self.table))
        session.moved.connect(self.restart)
        session.view_changed.connect(self.restart)

    def restart(self) -> None:
        if self.isVisible():
            frame, j = self.session.frame, self.session.lit_category
            hint = "Point at any category to hear why it did not win. Click a threshold to try it."
            if not frame.presentation:
                hint = f"Step into the run, or click a {frame.data.noun}, to see its search."
            if self.session.is_computing and not frame.presentation:
                hint, j = "Computing…", None
            is_hidden = self.session.hides_future and not frame.is_last_step
            self.sentence.say("" if is_hidden else hint if j is None else why_not(frame, j))
