"""The shuffles as dots, stacked over what each of them gives. A click on one loads its order."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.measures import count_clusters
from artsim.analysis.order import Sensitivity
from artsim.analysis.voting import Voters
from artsim.core.arrays import Ints
from artsim.core.numbers import counted
from artsim.gui.painting.lettering import LEFT, RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.scene import Scene
from artsim.gui.state.session import Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, Axis, Chart, ChartPanel
from artsim.sim.ordering import shuffled

_AXIS_WIDTH = 36
_BIN_WIDTH = 14  # of accuracies, in panel units


class _Dots(ChartPanel):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name, has_links=True)

    def plot_below(self, top: float) -> QRectF:
        return self.area.adjusted(_AXIS_WIDTH, top, 0, -AXIS_HEIGHT)

    def paint_dots(
        self,
        pen: Pen,
        scene: Scene,
        plot: QRectF,
        x: Axis,
        bins: Ints,
        result: Callable[[int], str],
        dark: int = 0,
    ) -> None:
        """`x` has a unit for each bin. `result` words a shuffle's. The first `dark` dots stand out."""
        width = plot.width() / (x.high - x.low)
        tallest = int(np.bincount(bins).max())
        pitch = next(
            p for p in range(16, 1, -1) if int(width // p or 1) * int(plot.height() // p) >= tallest or p == 2
        )
        across = min(max(1, int((width - 4) // pitch)), -(-tallest // max(1, int(plot.height() // pitch))))
        chart = Chart(plot, x, Axis("shuffles", 0, plot.height() / pitch * across))
        chart.paint(pen, left=_AXIS_WIDTH)
        for k in np.unique(bins).tolist():
            for place, index in enumerate(np.flatnonzero(bins == k).tolist()):
                dot = square(
                    chart.x_of(k) + (place % across - (across - 1) / 2) * pitch,
                    plot.bottom() - (place // across + 0.5) * pitch,
                    pitch,
                )
                colour = pen.theme.ink if index < dark else pen.theme.idle_bar
                pen.circle(dot.center().x(), dot.center().y(), pitch * 0.4, colour)
                seed = index + 1
                explanation = f"Shuffle {seed}: {result(index)}. Click to load this order."
                scene.link(dot, partial(self._load, seed), explanation)

    def _load(self, seed: int) -> None:
        self.session.edit(f"Load Shuffle {seed}", partial(shuffled, seed=seed))


class Spread(_Dots):
    """By the number of categories, or of clusters if the model joins categories."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Shuffles")
        self.found: Sensitivity | None = None

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found):
            return
        present = count_clusters(scene.frame.run.network)
        noun, nouns = ("cluster", "clusters") if scene.frame.model.joins else ("category", "categories")
        plot = self.plot_below(6)
        fewest = min(found.counts.min(), present)
        most = max(found.counts.max(), present)
        step = -(-int(most - fewest + 1) // max(1, int(plot.width() // (text_width(f"{most}+", 11) + 8))))
        columns = (most - fewest) // step + 1
        width = plot.width() / columns
        ticks = tuple((k, f"{fewest + k * step}{'+' * (step > 1)}") for k in range(columns))
        own_column = plot.left() + (present - fewest) // step * width
        pen.box(QRectF(own_column, plot.top(), width, plot.height()), pen.theme.panel, radius=4)
        axis = Axis(f"{nouns}; this order gives {present:,}", -0.5, columns - 0.5, ticks)
        bins = (found.counts - fewest) // step
        self.paint_dots(pen, scene, plot, axis, bins, lambda k: counted(int(found.counts[k]), noun))


class AccuracySpread(_Dots):
    """By the accuracy on the test rows, or the error for a continuous target. A line marks the vote."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Accuracy of the shuffles")
        self.found: Voters | None = None

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found) or np.isnan(found.figures).any():
            return
        voters = self.session.view.voters
        is_error = found.experiment.outputs.is_continuous
        style = ".3g" if is_error else ".1%"
        figures = found.figures
        joint = found.figure_of_vote(voters)
        plot = self.plot_below(18)
        low, high = min(figures.min(), joint), max(figures.max(), joint)
        steps = max(2, int(plot.width() // _BIN_WIDTH) // 2 * 2 - 4) if high > low else 0
        step = (high - low) / steps if steps else 1
        ticks = tuple((k, format(low + k * step, style)) for k in {0, steps // 2, steps})
        axis = Axis("error" if is_error else "accuracy", -1.5, steps + 1.5, ticks)
        x = plot.left() + axis.share((joint - low) / step) * plot.width()
        is_left = x > plot.center().x()
        pen.stroke([(x, 2), (x, plot.bottom())], pen.theme.ink, 1, dash=True)
        name = f"{'mean' if is_error else 'vote'} of the dark dots"
        pen.text(x - 5 if is_left else x + 5, 8, name, 11, anchor=RIGHT if is_left else LEFT)
        bins = np.rint((figures - low) / step).astype(int)
        self.paint_dots(pen, scene, plot, axis, bins, lambda k: format(figures[k], style), voters)
