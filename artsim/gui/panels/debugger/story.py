"""A category's story: its members, and its template after each input that changed it."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSignalBlocker

from artsim.analysis.story import CategoryHistory
from artsim.core.numbers import counted
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.outlines import outlines_of
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset, square
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.circuit.card import paint_outline
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.bindings import bind_segments
from artsim.gui.widgets.controls import STRETCH, Segments, column, label, row
from artsim.gui.widgets.dialogs import small_number_box
from artsim.gui.widgets.panel import ScrollingPanel
from artsim.narration.naming import describe_input
from artsim.sim.feature_names import are_worth_naming
from artsim.sim.frame import Frame

_LINE = 13  # for the feature that moved the category most


def _name(frame: Frame, source: int) -> str:
    return frame.experiment.input_name(source) or frame.experiment.input_title(source)


def _zoomed_plane(scene: Scene, story: CategoryHistory, slot: QRectF) -> QRectF:
    """Where the whole plane must lie for this category to fill the slot, so that its growth shows."""
    if scene.frame.data.is_patterns:
        return slot
    ends = (story.column_after(k) for k in (0, len(story.changes) - 1))
    outlines = [outlines_of(scene.frame.model, state, scene.axes) for state in ends]
    if not (polygons := [polygon for each in outlines if each for polygon in each.polygons]):
        return slot
    corners = np.vstack(polygons).clip(0, 1)
    x, y = (corners.min(axis=0) + corners.max(axis=0)) / 2 - 0.5
    side = min(slot.width(), slot.height()) / clamp(1.1 * np.ptp(corners, axis=0).max(), 0.05, 1)
    return square(slot.center().x() - x * side, slot.center().y() + y * side, side)


class Cards(ScrollingPanel):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Story", has_links=True)
        self._player = player
        self.story: CategoryHistory | None = None

    @property
    def shows_members(self) -> bool:
        return self.session.view.story_part == "Members"

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (story := self.story):
            pen.text(
                self.area.center().x(),
                self.area.center().y(),
                "Computing…" if self.session.is_computing else "This run has no categories.",
                colour=pen.theme.muted,
                anchor=CENTRE,
            )
            return
        items = story.members if self.shows_members else story.changes
        if story.is_given and not len(items) and not self.shows_members:
            centre = self.area.center()
            unchanged = "Its weights were given, and no input changes them."
            pen.text(centre.x(), centre.y(), unchanged, colour=pen.theme.muted, anchor=CENTRE)
            return
        per_row = max(1, int(self.area.width() // 84))
        lines = math.ceil(len(items) / per_row)
        room = self.area.height()
        least = 84 + _LINE * are_worth_naming(scene.frame.data)
        height = (
            (64 if scene.frame.data.is_patterns else 26)
            if self.shows_members
            else clamp(room / max(1, min(lines, room // least)), least, 120)  # whole rows fit
        )
        now = (
            None
            if self.shows_members
            else max(0, int(np.searchsorted(items, scene.frame.index, "right")) - 1) // per_row
        )
        for line, rect in self.rows_in_view(lines, height, follow=now, reason=story.category):
            for k in range(line * per_row, min(len(items), (line + 1) * per_row)):
                width = rect.width() / per_row
                card = QRectF(k % per_row * width, rect.top(), width - 4, height - 4)
                if self.shows_members:
                    self._paint_member(pen, scene, card, int(items[k]))
                else:
                    self._paint_change(pen, scene, card, story, k)

    def _paint_member(self, pen: Pen, scene: Scene, card: QRectF, source: int) -> None:
        frame = scene.frame
        pen.box(card, None, pen.theme.hairline, 6)
        if frame.data.is_patterns:
            levels = frame.data.scale.apply(frame.experiment.inputs[source])
            CellLayout.of(frame.data).fit(pen, card.adjusted(5, 5, -5, -20), gaps=False).paint(pen, levels)
        pen.text(
            card.center().x(),
            card.bottom() - 11,
            _name(frame, source),
            11,
            anchor=CENTRE,
            room=card.width() - 6,
        )
        scene.link(card, partial(self._player.show_search, source), describe_input(frame, source))

    def _paint_change(self, pen: Pen, scene: Scene, card: QRectF, story: CategoryHistory, k: int) -> None:
        frame = scene.frame
        theme = pen.theme
        index = int(story.changes[k])
        state = story.column_after(k)
        pen.box(
            card,
            None,
            theme.ink if index == frame.index else theme.hairline,
            6,
            1.5 if index == frame.index else 1,
        )
        has_names = are_worth_naming(frame.data)
        bottom = card.bottom() - _LINE * has_names
        slot = card.adjusted(6, 6, -6, -34 - _LINE * has_names)
        x = card.center().x()
        with pen.layer(1 if index < frame.done else 0.45, clip=inset(slot, -2)):
            if not paint_outline(pen, scene, _zoomed_plane(scene, story, slot), story.category, state):
                picture = scene.cell_layout.fit(pen, slot)
                weights = frame.model.top_down(state).ravel()
                picture.paint(pen, weights / scene.template_top)
                if k and scene.cell_layout.shape:
                    picture.outline(
                        pen,
                        weights != frame.model.top_down(story.column_after(k - 1)).ravel(),
                        theme.resonance,
                    )
        name = _name(frame, int(frame.run.sources(np.array([index]))[0]))
        pen.text(
            x,
            bottom - 23,
            f"+ {name}" if k or story.is_given else name,
            11,
            bold=True,
            anchor=CENTRE,
            room=card.width() - 6,
        )
        causes = story.causes(k)
        if causes:
            pen.text(x, bottom - 10, causes[0].name.name, 11, anchor=CENTRE, room=card.width() - 6)
        epoch = f"epoch {frame.run.locate(index)[0] + 1}"
        pen.text(x, card.bottom() - 10, epoch, 11, theme.muted, anchor=CENTRE)
        verb = "changed" if k or story.is_given else "made"
        lines = [f"Go to where {name} {verb} it", *(cause.text for cause in causes)]
        scene.link(card, partial(self._player.go_to, index), "\n".join(lines))


class StoryTab(Tab):
    title = "Story"
    explanation = "A category's members, and each input that changed it"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.number = small_number_box("Category", "Category ", 1, 1)
        self.cards = Cards(session, player)
        self._counts = label(style="remark")
        self.part = Segments(
            {
                "Changes": "Its template after each input that changed it",
                "Members": "The inputs that last joined it",
            }
        )
        head = row(self.number, self._counts, STRETCH, self.part, margins=(0, 0, 10, 0))
        self.setLayout(column(head, self.cards, spacing=6, margins=(12, 6, 2, 2), grow=self.cards))
        bind_segments(session, "story_part", self.part)
        self.number.valueChanged.connect(lambda number: session.change_view(story_category=number - 1))
        session.watch(self, ("pinned",), self._follow_pinned)
        session.view_changed.connect(self.restart)
        session.moved.connect(self.restart)

    def _follow_pinned(self) -> None:
        if self.isVisible() and self.session.view.pinned is not None:
            self.session.change_view(story_category=self.session.view.pinned)

    def restart(self) -> None:
        """Show the category that was last clicked, or else the active one."""
        if not self.isVisible():
            return
        frame = self.session.frame
        view = self.session.view
        count = frame.run.network.count
        choices = view.story_category, view.pinned, frame.active, self.number.value() - 1
        wanted = next(j for j in choices if j is not None)
        with QSignalBlocker(self.number):
            self.number.setMaximum(max(1, count))
            if self.number.value() != wanted + 1:
                self.number.setValue(wanted + 1)
        story = CategoryHistory(frame, self.number.value() - 1) if count else None
        self.session.record_view(story_category=story.category if story else None)
        self.cards.story = story
        title = f"Category {self.number.value()}: " if view.is_figure else ""  # a figure has no chooser
        self._counts.setText(f"{title}{counted(len(story.members), 'member')} now" if story else "")
        self.cards.update()

    def close_tab(self) -> None:
        self.cards.story = None
        self.session.record_view(story_category=None)
