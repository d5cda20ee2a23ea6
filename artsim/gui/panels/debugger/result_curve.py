"""A supervised network's accuracy as training goes."""

import numpy as np

from artsim.gui.painting.lettering import first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.debugger.result_series import accuracy_axis
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, AXIS_WIDTH, Axis, Chart, ChartPanel
from artsim.sim.scoring import LearningCurve


class Curve(ChartPanel):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Accuracy as training goes")
        self._player = player
        self.found: LearningCurve | None = None

    def show_curve(self, found: LearningCurve | None) -> None:
        if found is not self.found:
            self.found = found
            self.update()

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found) or np.isnan(found.training).all():
            return
        theme = pen.theme
        plot = self.area.adjusted(AXIS_WIDTH, 7, -52, -AXIS_HEIGHT)
        total = int(found.done[-1])
        curves = {"training": found.training} | ({} if found.test is None else {"test": found.test})
        levels = np.concatenate([*curves.values()])
        if found.is_continuous:
            y_axis = Axis.divided("RMS error", 0, max(float(np.nanmax(levels)), 1e-9), ".2g")
        else:
            y_axis = accuracy_axis("accuracy", float(np.nanmin(levels)))
        title = f"presentations. {found.note}" if found.note else "presentations"
        title = first_fitting(plot.width(), title, size=11) or found.note  # that it is a sample matters more
        chart = Chart(plot, Axis(title, 0, total), y_axis)
        self.charts = [chart]
        chart.paint(pen)
        free = -np.inf
        for name, values in sorted(curves.items(), key=lambda curve: -curve[1][-1]):
            is_main = name == "test" or len(curves) == 1
            points = np.column_stack([chart.x_of(found.done), chart.y_of(values)])[~np.isnan(values)]
            pen.stroke(points.tolist(), theme.ink if is_main else theme.idle_bar, 1.8, dash=not is_main)
            if len(points):
                free = max(points[-1, 1], free + 12)
                pen.text(plot.right() + 5, free, name, 11, theme.ink if is_main else theme.muted)
        chart.paint_cursor(pen, min(scene.frame.done, total))

    def drag_to(self, x: float, drag: object) -> None:
        self._player.go_to(round(self.charts[0].x.share(x) * len(self.session.frame.run)) - 1)
