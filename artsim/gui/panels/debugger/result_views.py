"""The three views of a supervised network's results."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent

from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import legible_on, mix
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel, ScrollingPanel
from artsim.narration.naming import DONT_KNOW, class_name
from artsim.sim.scoring import LearningCurve, Score

_MOST_CLASSES = 40


class Curve(Panel):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Accuracy as training goes")
        self._player = player
        self.found: LearningCurve | None = None

    @property
    def plot(self) -> QRectF:
        return self.area.adjusted(40, 7, -52, -18)

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found) or np.isnan(found.training).all():
            return
        theme, plot, total = pen.theme, self.plot, int(found.done[-1])
        curves = {"training": found.training} | ({} if found.test is None else {"test": found.test})
        levels = np.concatenate([*curves.values()])
        top = max(float(np.nanmax(levels)), 1e-9) if found.is_continuous else 1
        bottom = 0 if found.is_continuous else min(0.8, math.floor(np.nanmin(levels) * 10) / 10)
        for share in (0, 0.5, 1):
            y = plot.bottom() - share * plot.height()
            pen.box(QRectF(plot.left(), y, plot.width(), 1), theme.hairline)
            level = bottom + share * (top - bottom)
            tick = f"{level:.2g}" if found.is_continuous else f"{level:.0%}"
            pen.text(plot.left() - 5, y, tick, 11, theme.muted, anchor=RIGHT)
        free = -np.inf
        for name, values in sorted(curves.items(), key=lambda curve: -curve[1][-1]):
            is_main = name == "test" or len(curves) == 1
            xs = plot.left() + found.done / total * plot.width()
            ys = plot.bottom() - (values - bottom) / (top - bottom) * plot.height()
            points = np.column_stack([xs, ys])[~np.isnan(values)]
            pen.stroke(points.tolist(), theme.ink if is_main else theme.idle_bar, 1.8, dash=not is_main)
            if len(points):
                free = max(points[-1, 1], free + 12)
                pen.text(plot.right() + 5, free, name, 11, theme.ink if is_main else theme.muted)
        x = plot.left() + min(1, scene.frame.done / total) * plot.width()
        pen.box(QRectF(x - 0.5, plot.top() - 3, 1, plot.height() + 6), theme.ink)
        measure = "RMS error" if found.is_continuous else "Accuracy"
        caption = f"{measure} over {total:,} presentations. {found.note}"
        if found.note:  # that the curve is of a sample matters more than its length
            caption = first_fitting(plot.width() + 52, caption, size=11) or found.note
        pen.text(plot.left(), plot.bottom() + 11, caption, 11, theme.muted, room=plot.width() + 52)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        share = clamp((self.place(event).x() - self.plot.left()) / self.plot.width(), 0, 1)
        self._player.go_to(round(share * len(self.session.frame.run)) - 1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)


class Confusion(ScrollingPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Confusion matrix")
        self.found: Score | None = None

    def paint(self, pen: Pen, scene: Scene) -> None:
        theme, area = pen.theme, self.area
        if not self.found:
            return
        if (counts := self.found.confusion) is None or len(counts) > _MOST_CLASSES:
            reason = (
                "A continuous target has no classes to confuse."
                if counts is None
                else f"The matrix is drawn for up to {_MOST_CLASSES} classes."
            )
            pen.text(0, 12, reason, colour=theme.muted)
            return
        names = self.found.data.class_names or ()
        answers = [*names[: counts.shape[1] - 1], DONT_KNOW]
        left, pitch = 96, clamp((area.height() - 18) / max(1, len(counts)), 17, 30)
        width = min(96, (area.width() - left - self.GUTTER) / len(answers))
        pen.text(0, 8, "is ↓  called →", 11, theme.muted)
        for k, name in enumerate(answers):
            text = first_fitting(width - 2, name, "?", size=11) if name is DONT_KNOW else name
            pen.text(left + (k + 0.5) * width, 8, text, 11, theme.muted, anchor=CENTRE, room=width - 2)
        with pen.layer(clip=area.adjusted(0, 17, 0, 0)):
            for truth, line in self.rows_in_view(len(names), pitch, 17):
                pen.circle(5, line.center().y(), 4, theme.category(truth))
                pen.text(14, line.center().y(), names[truth], room=left - 18)
                for k, count in enumerate(counts[truth].tolist()):
                    cell = inset(QRectF(left + k * width, line.top(), width, pitch), 1)
                    colour = theme.idle_bar if k == len(answers) - 1 else theme.verdict(k == truth)
                    fill = mix(
                        theme.panel, colour, (0.12 + 0.88 * count / counts[truth].sum()) if count else 0
                    )
                    pen.box(cell, fill, radius=3)
                    text = first_fitting(width - 3, f"{count:,}", size=11)
                    ink = legible_on(fill) if count else theme.muted
                    pen.text(cell.center().x(), cell.center().y(), text, 11, ink, anchor=CENTRE)
                    scene.explain(cell, f"{count:,} of class {names[truth]} called {answers[k]}")


class Errors(ScrollingPanel):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Errors", has_links=True)
        self._player = player
        self.found: Score | None = None

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found):
            return
        data, theme = found.data, pen.theme
        if not len(found.errors):
            pen.text(0, 12, "No row gets a wrong answer.", colour=theme.muted)
        for k, line in self.rows_in_view(len(found.errors), 20):
            row, y = int(found.errors[k]), line.center().y()
            name = data.row_name(row) or f"{'' if data is scene.frame.data else 'test '}{data.row_title(row)}"
            answer = found.predictions[row]
            called = f"{answer:.3g}" if found.outputs.is_continuous else class_name(scene.frame, int(answer))
            pen.sign(5, y, 6, False)
            pen.text(15, y, name, bold=True, room=line.width() * 0.3)
            pen.text(
                line.width() * 0.35, y, f"is {data.class_name(row)}, called {called}", room=line.width() * 0.5
            )
            pen.text(line.right(), y, "search ›", colour=theme.muted, anchor=RIGHT)
            scene.link(
                line,
                partial(self._player.probe, data.values[row], name, int(data.labels[row])),
                "Watch its search",
            )
