"""The whole run from left to right, marked with resets, new categories and epochs."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from artsim.core.loop import CREATED, LEARNED
from artsim.core.numbers import counted, vigilance_text
from artsim.gui import glossary
from artsim.gui.drawing.panel import Panel
from artsim.gui.drawing.pen import RIGHT, Pen, clamp, first_fitting, text_width
from artsim.gui.drawing.scene import Pointed, Scene, Spot
from artsim.gui.drawing.theme import faded
from artsim.gui.player import Player
from artsim.gui.session import Session
from artsim.sim import moves
from artsim.sim.run import Run
from artsim.sim.steps import Phase

_BAND = 28
_NARROWEST_CELL, _MERGED_CELL = 16, 40  # one presentation, and several


class Cell(NamedTuple):
    start: int
    stop: int
    created: int
    learned: int
    resets: int


@lru_cache(maxsize=2)
def _cells(run: Run, width: float) -> list[Cell]:
    """Without room for a cell each, presentations share cells, within their epoch if possible."""
    size = 1 if width / len(run) >= _NARROWEST_CELL else int(np.ceil(_MERGED_CELL * len(run) / width))
    epochs = list(pairwise(run.epoch_starts)) if size * run.epochs <= len(run) else [(0, len(run))]
    starts = np.concatenate(
        [np.linspace(a, b, max(1, (b - a) // size), False).round().astype(int) for a, b in epochs if a < b]
    )
    events = run.record.events
    sums = (
        np.add.reduceat(marks, starts, dtype=int).tolist()
        for marks in (events == CREATED, events == LEARNED, run.record.resets)
    )
    return [
        Cell(*fields) for fields in zip(starts.tolist(), [*starts[1:].tolist(), len(run)], *sums, strict=True)
    ]


def _brief(count: int) -> str:
    limit, suffix = next(
        unit for unit in ((10**9, "G"), (10**6, "M"), (1000, "k"), (1, "")) if count >= unit[0]
    )
    return f"{count // limit}{suffix}"


def paint_key(pen: Pen, right: float, y: float) -> float:
    """The legend of the marks. Returns where it begins."""
    theme = pen.theme
    x = right - text_width("learned")
    pen.text(x, y, "learned", colour=theme.muted)
    pen.circle(x - 9, y, 2, theme.ink)
    x -= text_width("new category") + 32
    pen.text(x, y, "new category", colour=theme.muted)
    pen.plus(x - 9, y, 8, theme.ink)
    x -= text_width("reset") + 32
    pen.text(x, y, "reset", colour=theme.muted)
    pen.cross(x - 9, y, 6, theme.reset, 1.6)
    return x - 14


class Timeline(Panel):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Timeline")
        self._player = player
        session.view_changed.connect(self._fit_height)
        self._fit_height()
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def length(self) -> int:
        return max(1, len(self.session.frame.run), len(self.session.rival or ()))

    def x_of(self, presentations: float) -> float:
        return presentations / self.length * self.area.width()

    def _fit_height(self) -> None:
        bands = 1 if self.session.rival is None else 2
        self.setFixedHeight(round((20 + bands * (_BAND + 2)) * self.session.zoom))

    def paint(self, pen: Pen, scene: Scene) -> None:
        frame, theme, width = scene.frame.probed or scene.frame, pen.theme, self.area.width()
        runs = [run for run in (frame.run, self.session.rival) if run is not None]
        bottom = len(runs) * (_BAND + 2)
        if not len(frame.run):
            pen.box(QRectF(0, 2, width, _BAND), theme.panel, radius=4)
            return
        for k, run in enumerate(runs):
            self._paint_band(pen, scene, run, QRectF(0, 2 + k * (_BAND + 2), self.x_of(len(run)), _BAND))
        steps = len(frame.presentation.steps) if frame.presentation else 1
        x = self.x_of(clamp(frame.index + (frame.step_number + 1) / steps, 0, len(frame.run)))
        x = width if frame.phase is Phase.FINISH else x
        pen.box(QRectF(x, 0, width - x, bottom), faded(theme.window, 0.55))
        if self.session.hides_future:
            pen.box(QRectF(self.x_of(frame.done), 2, width - self.x_of(frame.done), bottom - 2), theme.panel)
            scene.explain(self.area, "What lies ahead is hidden while questions are asked.")
        for k, name in enumerate("AB" if len(runs) > 1 else ""):
            pen.text(width - 4, 16 + k * (_BAND + 2), name, 13, bold=True, anchor=RIGHT)
        self._paint_epochs(pen, scene, frame.run, bottom + 13)
        self._paint_turns(pen, scene, frame.run, bottom)
        x = clamp(x, 5, width - 5)
        pen.box(QRectF(x - 1, 0, 2, bottom + 2), theme.ink)
        pen.circle(x, bottom + 1, 3.5, theme.window, theme.ink, 3)

    def _paint_band(self, pen: Pen, scene: Scene, run: Run, band: QRectF) -> None:
        pen.box(band, pen.theme.off, radius=4)
        for cell in _cells(run, band.width()) if len(run) else ():
            self._paint_cell(
                pen,
                scene,
                cell,
                QRectF(self.x_of(cell.start), band.top(), self.x_of(cell.stop - cell.start), _BAND),
            )
        if (room := band.width() / max(1, run.epochs)) >= 8:
            for start in run.epoch_starts[1:-1]:
                pen.box(
                    QRectF(self.x_of(start) - 1.5, band.top(), 3 if room > 40 else 1, _BAND), pen.theme.window
                )

    def _paint_turns(self, pen: Pen, scene: Scene, run: Run, bottom: float) -> None:
        for turn in (turn for turn in run.experiment.turns if turn.epoch < run.epochs):
            x, text = self.x_of(run.epoch_starts[turn.epoch] + turn.place), f"ρ = {vigilance_text(turn.rho)}"
            flag = QRectF(x, bottom + 5, text_width(text, 11, True) + 10, 15)
            flag.moveRight(min(flag.right(), self.area.right()))
            pen.box(QRectF(x, 2, 1.5, bottom + 10), pen.theme.ink)
            pen.box(flag, pen.theme.plateau, pen.theme.ink, 3)
            pen.text(flag.left() + 5, flag.center().y(), text, 11, bold=True)
            scene.explain(flag, "Vigilance changes here. What was learned before is kept.")

    def _paint_cell(self, pen: Pen, scene: Scene, cell: Cell, rect: QRectF) -> None:
        theme, x, upper, lower = pen.theme, rect.center().x(), rect.top() + 8, rect.top() + 20
        if cell.stop - cell.start == 1 and cell.start:
            pen.box(QRectF(rect.left(), rect.top(), 1, _BAND), theme.window)
        if cell.created:
            count = _brief(cell.created) if cell.created > 1 else ""
            left = x - text_width(count, 11) / 2
            pen.plus(left, upper, 7, theme.ink)
            pen.text(left + 5, upper, count, 11)
        elif cell.learned:
            pen.circle(x, upper, 2, theme.ink)
        if 0 < cell.resets <= min(3, (rect.width() - 2) // 7):
            for k in range(cell.resets):
                pen.cross(x + 7 * (k - (cell.resets - 1) / 2), lower, 5, theme.reset, 1.5)
        elif cell.resets:
            count = first_fitting(rect.width() - 8, _brief(cell.resets), size=11)
            left = x - text_width(count, 11) / 2
            pen.cross(left, lower, 5, theme.reset, 1.5)
            pen.text(left + 4, lower, count, 11, theme.reset)

        def pointed(_: QPointF) -> Pointed:
            parts = (
                counted(cell.resets, "reset"),
                counted(cell.created, "new category"),
                f"{cell.learned:,} learned",
            )
            return Pointed(
                explanation=f"{counted(cell.stop - cell.start, 'presentation')}: {', '.join(parts)}"
            )

        scene.spots.append(Spot(rect, pointed))

    def _paint_epochs(self, pen: Pen, scene: Scene, run: Run, y: float) -> None:
        free_from, width = 0.0, self.area.width()
        for epoch, (start, stop) in enumerate(pairwise(run.epoch_starts), 1):
            left, room = self.x_of(start), self.x_of(stop - start)
            title = f"Epoch {epoch}" if room > 60 or epoch == 1 else str(epoch)
            is_stable = run.stable and epoch == run.epochs
            if is_stable:
                remark = first_fitting(room - 60, "no weight changes: stable", size=11) or "stable"
                left = min(left, width - text_width(title, 11, True) - text_width(remark, 11) - 6)
                pen.text(pen.text(left, y, title, 11, bold=True) + 6, y, remark, 11, pen.theme.muted)
            elif free_from <= left < width - (100 if run.stable and room < 100 else 20):
                free_from = pen.text(left, y, title, 11, bold=True) + 14
        scene.explain(QRectF(0, y - 7, width, 14), glossary.EPOCH)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Where there is room, a click picks the phase too."""
        run = self.session.frame.run
        index, share = divmod(self.place(event).x() / self.area.width() * self.length, 1)
        frame = moves.frame_at(run, int(index), moves.LAST)
        if frame.presentation and self.x_of(1) >= _NARROWEST_CELL:
            frame = moves.frame_at(run, int(index), int(share * len(frame.presentation.steps)))
        self._player.jump(lambda _: frame)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)
