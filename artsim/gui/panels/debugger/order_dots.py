"""The shuffles as dots, stacked over what each of them gives. A click on one loads its order."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.measures import count_clusters
from artsim.analysis.order import Sensitivity
from artsim.analysis.voting import Voters
from artsim.core.arrays import Array, Floats
from artsim.gui.painting.lettering import LEFT, RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.scene import Scene
from artsim.gui.state.session import Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, Axis, Chart, ChartPanel
from artsim.sim.ordering import shuffled

_AXIS_WIDTH = 36
_NARROWEST_BIN = 14  # in panel units


def _nearest(places: Any) -> Any:
    """A half goes down. Rounding it to even would fill every other bin."""
    return np.ceil(places - 0.5 - 1e-9).astype(int)


class _Bins(NamedTuple):
    """Bin k is centred on `low + k * step`."""

    low: float
    step: float
    number: int

    @classmethod
    def around(cls, values: Floats, unit: float, most: int) -> Self:
        """At most so many. If the values are multiples of a `unit`, so is the step."""
        low = float(values.min())
        span = float(values.max()) - low
        step = span / max(1, most - 1) or 1
        if unit:
            step = unit * max(1, math.ceil(span / max(1, most - 1) / unit - 1e-9))
        return cls(low, step, _nearest(span / step) + 1)

    def place_of(self, values: Any) -> Any:
        return (values - self.low) / self.step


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
        title: str,
        bins: _Bins,
        values: Array,
        present: float,
        text_of: Callable[[float], str],
        dark: int = 0,
    ) -> Chart:
        """A dot for each shuffle, of which the first `dark` stand out. The present order's bin is shaded."""
        width = plot.width() / bins.number
        every = math.ceil((text_width(text_of(bins.low + bins.number * bins.step), 11) + 12) / width)
        ticks = tuple((k, text_of(bins.low + k * bins.step)) for k in range(0, bins.number, every))
        places = _nearest(bins.place_of(values))
        tallest = int(np.bincount(places).max())
        pitch = next(
            p for p in range(16, 1, -1) if int(width // p or 1) * int(plot.height() // p) >= tallest or p == 2
        )
        across = min(max(1, int((width - 4) // pitch)), -(-tallest // max(1, int(plot.height() // pitch))))
        shaded = plot.left() + _nearest(bins.place_of(present)) * width
        pen.box(QRectF(shaded, plot.top(), width, plot.height()), pen.theme.panel, radius=4)
        x = Axis(f"{title}; this order gives {text_of(present)}", -0.5, bins.number - 0.5, ticks)
        chart = Chart(plot, x, Axis("shuffles", 0, plot.height() / pitch * across))
        chart.paint(pen, left=_AXIS_WIDTH)
        for k in np.unique(places).tolist():
            members = np.flatnonzero(places == k).tolist()
            middle = (min(across, len(members)) - 1) / 2
            for place, index in enumerate(members):
                dot = square(
                    chart.x_of(k) + (place % across - middle) * pitch,
                    plot.bottom() - (place // across + 0.5) * pitch,
                    pitch,
                )
                colour = pen.theme.ink if index < dark else pen.theme.idle_bar
                pen.circle(dot.center().x(), dot.center().y(), pitch * 0.4, colour)
                seed = index + 1
                explanation = f"Shuffle {seed}: {title} {text_of(values[index])}. Click to load this order."
                scene.link(dot, partial(self._load, seed), explanation)
        return chart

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
        title = "clusters" if scene.frame.model.joins else "categories"
        plot = self.plot_below(6)
        bins = _Bins.around(np.append(found.counts, present), 1, int(plot.width() // _NARROWEST_BIN))
        self.paint_dots(pen, scene, plot, title, bins, found.counts, present, "{:,.0f}".format)


class AccuracySpread(_Dots):
    """By the accuracy on the test rows, or the error for a continuous target. A line marks the vote."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Accuracy of the shuffles")
        self.found: Voters | None = None

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found) or np.isnan([*found.figures, found.present]).any():
            return
        voters = self.session.view.voters
        is_error = found.experiment.outputs.is_continuous
        joint = found.figure_of_vote(voters)
        plot = self.plot_below(18)
        unit = 0 if is_error else 1 / found.scores[0].labelled
        bins = _Bins.around(
            np.append(found.figures, (joint, found.present)), unit, int(plot.width() // _NARROWEST_BIN)
        )
        title, text_of = ("error", "{:.3g}".format) if is_error else ("accuracy", "{:.1%}".format)
        chart = self.paint_dots(pen, scene, plot, title, bins, found.figures, found.present, text_of, voters)
        x = float(chart.x_of(bins.place_of(joint)))
        is_left = x > plot.center().x()
        pen.stroke([(x, 2), (x, plot.bottom())], pen.theme.ink, 1, dash=True)
        name = f"{'mean' if is_error else 'vote'} of the dark dots"
        pen.text(x - 5 if is_left else x + 5, 8, name, 11, anchor=RIGHT if is_left else LEFT)
