"""The whole run from left to right, marked with resets, new categories and epochs."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent

from artsim.core.numbers import vigilance_text
from artsim.gui.painting.lettering import RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels import glossary
from artsim.gui.panels.strip.band import NARROWEST_CELL, paint_band
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel
from artsim.narration.ends import last_epoch_remarks
from artsim.sim import navigation
from artsim.sim.run import Run
from artsim.sim.steps import Phase

_BAND = 28


class Timeline(Panel):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Timeline")
        self._player = player
        session.view_changed.connect(self._fit_height)
        self._fit_height()
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def length(self) -> int:
        return max(1, len(self.session.frame.run), len(self.session.compared_run or ()))

    def x_of(self, presentations: float) -> float:
        return presentations / self.length * self.area.width()

    def _fit_height(self) -> None:
        bands = 1 if self.session.compared_run is None else 2
        self.setFixedHeight(round((20 + bands * (_BAND + 2)) * self.session.zoom))

    def paint(self, pen: Pen, scene: Scene) -> None:
        frame = scene.frame.probed or scene.frame
        theme = pen.theme
        width = self.area.width()
        runs = [run for run in (frame.run, self.session.compared_run) if run is not None]
        bottom = len(runs) * (_BAND + 2)
        if not len(frame.run):
            pen.box(QRectF(0, 2, width, _BAND), theme.panel, radius=4)
            return
        for k, run in enumerate(runs):
            if len(run):
                paint_band(pen, scene, run, QRectF(0, 2 + k * (_BAND + 2), self.x_of(len(run)), _BAND))
        steps = len(frame.presentation.steps) if frame.presentation else 1
        x = self.x_of(clamp(frame.index + (frame.step_number + 1) / steps, 0, len(frame.run)))
        x = width if frame.phase is Phase.FINISH else x
        pen.box(QRectF(x, 0, width - x, bottom), faded(theme.window, 0.55))
        if self.session.view.hides_future:
            pen.box(QRectF(self.x_of(frame.done), 2, width - self.x_of(frame.done), bottom - 2), theme.panel)
            scene.explain(self.area, "What lies ahead is hidden while questions are asked.")
        for k, name in enumerate("AB" if len(runs) > 1 else ""):
            pen.text(width - 4, 16 + k * (_BAND + 2), name, 13, bold=True, anchor=RIGHT)
        self._paint_epochs(pen, scene, frame.run, bottom + 13)
        self._paint_vigilance_changes(pen, scene, frame.run, bottom)
        x = clamp(x, 5, width - 5)
        pen.box(QRectF(x - 1, 0, 2, bottom + 2), theme.ink)
        pen.circle(x, bottom + 1, 3.5, theme.window, theme.ink, 3)

    def _paint_vigilance_changes(self, pen: Pen, scene: Scene, run: Run, bottom: float) -> None:
        for change in (change for change in run.experiment.vigilance_changes if change.epoch < run.epochs):
            x = self.x_of(run.epoch_starts[change.epoch] + change.place)
            text = f"ρ = {vigilance_text(change.rho)}"
            flag = QRectF(x, bottom + 5, text_width(text, 11, True) + 10, 15)
            flag.moveRight(min(flag.right(), self.area.right()))
            pen.box(QRectF(x, 2, 1.5, bottom + 10), pen.theme.ink)
            pen.box(flag, pen.theme.plateau, pen.theme.ink, 3)
            pen.text(flag.left() + 5, flag.center().y(), text, 11, bold=True)
            scene.explain(flag, "Vigilance changes here. What was learned before is kept.")

    def _paint_epochs(self, pen: Pen, scene: Scene, run: Run, y: float) -> None:
        free_from = 0.0
        free_to = self.area.width()
        for epoch in (run.epochs, *range(1, run.epochs)) if run.stable else range(1, run.epochs + 1):
            start, stop = run.epoch_starts[epoch - 1 : epoch + 1]
            left = self.x_of(start)
            room = self.x_of(stop - start)
            title = f"Epoch {epoch}" if room > 60 or epoch == 1 else str(epoch)
            title_width = text_width(title, 11, True)
            if run.stable and epoch == run.epochs:  # painted first, so that the others keep clear of it
                full, brief = last_epoch_remarks(run)
                remark = first_fitting(room - 60, full, size=11) or brief
                left = min(left, free_to - title_width - text_width(remark, 11) - 6)
                pen.text(pen.text(left, y, title, 11, bold=True) + 6, y, remark, 11, pen.theme.muted)
                free_to = left - 8
            elif free_from <= left <= free_to - title_width:
                free_from = pen.text(left, y, title, 11, bold=True) + 14
        scene.explain(QRectF(0, y - 7, self.area.width(), 14), glossary.EPOCH)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Where there is room, a click picks the phase too."""
        run = self.session.frame.run
        index, share = divmod(self.place(event).x() / self.area.width() * self.length, 1)
        frame = navigation.frame_at(run, int(index), navigation.LAST)
        if frame.presentation and self.x_of(1) >= NARROWEST_CELL:
            frame = navigation.frame_at(run, int(index), int(share * len(frame.presentation.steps)))
        self._player.jump(lambda _: frame)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.session.turns.begin()
            self.mousePressEvent(event)
