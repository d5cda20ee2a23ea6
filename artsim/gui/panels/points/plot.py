"""The plot. pyqtgraph gives the axes, zoom and pan; the plane is painted over it."""

import math
from html import escape

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from artsim.gui.state.last_value import LastValue

# After PySide6, or pyqtgraph might take another Qt binding.
import pyqtgraph as pg  # isort: skip

from artsim.core.arrays import Array
from artsim.core.scale import Basis
from artsim.gui.painting.lettering import font
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import HitArea
from artsim.gui.panels.points.choosers import colours_by_class
from artsim.gui.panels.points.joins import Joins
from artsim.gui.panels.points.layer import PointLayer
from artsim.gui.panels.points.painting import Extras, PlanePainter
from artsim.gui.panels.points.plane import Plane
from artsim.gui.panels.points.projection import Projection, plots_target
from artsim.gui.panels.points.selection import selected_rows
from artsim.gui.panels.points.territories import Territories
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import STYLE
from artsim.gui.widgets.chart_axis import WholeLabelsAxis
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.panel import is_offscreen
from artsim.sim.steps import Phase

_DEEPEST_ZOOM, _WIDEST_ZOOM = 1e-5, 1e3  # in widths of the unit square
_PADDING = 0.04


class _Axis(WholeLabelsAxis):
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        """In the file's own units, with every digit that tells two ticks apart."""
        places = 1 - math.floor(math.log10(spacing))
        return [f"{round(value, places) + 0.0:,.12g}" for value in values]


class Plot(ErrorGuarded, pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, session: Session) -> None:
        super().__init__(enableMenu=False, axisItems={side: _Axis(side) for side in ("left", "bottom")})
        self.session = session
        self.hit_areas: list[HitArea] = []
        self._painter = PlanePainter()
        self._territories = Territories(session, self)
        self._territories.ready.connect(self.viewport().update)
        self._joins = Joins(self)
        self._joins.ready.connect(self.viewport().update)
        self._selection = LastValue[Array | None]()
        self._fitted: tuple[object, ...] = ()
        self._range: tuple[float, ...] | None = None  # the view state's, as it was last shown
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(2, 6, 1, 0)
        self.view = self.plotItem.vb
        self.view.sigResized.connect(self._keep_range)
        session.moved.connect(self._refresh)
        session.view_changed.connect(self._refresh)
        session.replaced.connect(self.fit)
        session.watch(self, STYLE, self._restyle)
        session.ticked.connect(self._tick)
        self._restyle()
        self._refresh()

    def _restyle(self) -> None:
        theme = self.session.theme
        zoom = self.session.zoom
        self.setBackground(theme.window)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(theme.hairline)
            axis.setTextPen(theme.muted)
            axis.setStyle(tickFont=font(round(11 * zoom)), tickLength=4)
            axis.setTickDensity(1.1 / zoom)
            axis.label.setFont(font(round(12 * zoom)))

    def _tick(self) -> None:
        if self.session.frame.phase in (Phase.PRESENT, Phase.EXPECT, Phase.LEARN):
            self.viewport().update()

    def _refresh(self) -> None:
        wanted = self.session.view.canvas_range
        if wanted and wanted != self._range:
            self._show_range(QRectF(*wanted))
        elif not wanted or self._fitted != self._subject():
            self.fit()
        self.viewport().update()

    def fit(self) -> None:
        experiment = self.session.frame.experiment
        projection = Projection.of(self.session)
        rect = projection.extent(experiment, self._painter.points(experiment, projection))
        x, y = rect.width() * _PADDING, rect.height() * _PADDING
        self._show_range(rect.adjusted(-x, -y, x, y))

    def _show_range(self, rect: QRectF) -> None:
        experiment = self.session.frame.experiment
        projection = Projection.of(self.session)
        scale = projection.scale(experiment)
        titles = projection.titles(experiment)
        self._fitted = self._subject()
        self.getAxis("left").textWidth = 0  # or its width would depend on the labels that it had before
        self.getAxis("left").setStyle(showValues=len(titles) > 1)
        if self.session.view.is_figure:
            for side, title in zip(("bottom", "left"), titles, strict=False):
                self._give_title(side, title)
        self.view.setAspectLocked(self._is_square, scale.span[1] / scale.span[0])
        self.view.setRange(rect, padding=0)
        self._record_range(rect)

    def _give_title(self, side: str, title: str) -> None:
        axis = self.getAxis(side)
        axis.enableAutoSIPrefix(False)
        axis.setLabel(escape(title), color=self.session.theme.ink.name())

    @property
    def _is_square(self) -> bool:
        """Boxes fill a figure, and a canvas whose features have their own units. Discs keep their shape."""
        frame = self.session.frame
        if Projection.of(self.session).components:
            return False
        has_boxes = frame.display.box_ends(frame.network.weights[:, :0]) is not None
        has_own_units = frame.experiment.scale.basis is Basis.COLUMN_RANGES
        return not (has_boxes and (has_own_units or self.session.view.is_figure))

    def _keep_range(self) -> None:
        """Left to pyqtgraph, the range would depend on the sizes that the plot has had before."""
        if self._range:
            self.view.setRange(QRectF(*self._range), padding=0)

    def _record_range(self, rect: QRectF) -> None:
        self._range = rect.x(), rect.y(), rect.width(), rect.height()
        self.session.record_view(canvas_range=self._range)

    def _subject(self) -> tuple[object, ...]:
        session = self.session
        experiment = session.frame.experiment
        return (
            experiment.scale,
            session.axes,
            session.view.components,
            plots_target(experiment),
            self._is_square,
        )

    def show_axes(self, shown: bool) -> None:
        for side in ("left", "bottom"):
            self.plotItem.showAxis(side, shown)

    def zoom_by(self, factor: float, centre: QPointF) -> None:
        """About a point on the canvas."""
        width = self.plane().rect.width() / self.plane().size[0] / factor
        if _DEEPEST_ZOOM < width < _WIDEST_ZOOM:
            self.view.scaleBy((1 / factor, 1 / factor), self.view.mapSceneToView(centre * self.session.zoom))
            self._record_range(self.view.viewRect())

    def pan_by(self, shift: QPointF) -> None:
        self.view.translateBy(
            self.view.mapSceneToView(QPointF()) - self.view.mapSceneToView(shift * self.session.zoom)
        )
        self._record_range(self.view.viewRect())

    def plane(self) -> Plane:
        projection = Projection.of(self.session)
        zoom = self.session.zoom
        bounds = self.view.mapRectToScene(self.view.rect())
        scale = projection.scale(self.session.frame.experiment)
        rect = QRectF(bounds.topLeft() / zoom, bounds.size() / zoom)
        (left, right), (bottom, top) = self.view.viewRange()
        per_x = rect.width() / (right - left)
        per_y = -rect.height() / (top - bottom)
        origin = rect.left() + (scale.low[0] - left) * per_x, rect.bottom() + (scale.low[1] - bottom) * per_y
        size = scale.span[0] * per_x, scale.span[1] * per_y
        shows_bounds = bool(self.view.state["aspectLocked"]) and not self.session.view.is_figure
        return Plane(rect, origin, size, projection, shows_bounds)

    def selected(self) -> Array | None:
        """For each input, whether it is selected. None if none is."""
        session = self.session
        inputs = len(session.frame.experiment.inputs)

        def mask() -> Array | None:
            is_selected = np.zeros(inputs, bool)
            is_selected[selected_rows(session)] = True
            return is_selected if is_selected.any() else None

        return self._selection.get((IdentityKey(session.view.selected_points), inputs), mask)

    def layer(self) -> PointLayer:
        density = self.devicePixelRatioF() * self.session.zoom
        return self._painter.layer(self.session.frame.experiment, self.plane(), density)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        session = self.session
        scene = session.scene()
        plane = self.plane()
        if scene.frame.data.is_patterns or plane.rect.isEmpty():
            return
        has_backdrop = session.shows_territories and plane.shows_features
        backdrop = self._territories.image(plane, wait=is_offscreen(self)) if has_backdrop else None
        extras = Extras(backdrop, colours_by_class(session), self.selected(), self._joins.of(scene.frame.run))
        painter.save()
        painter.scale(session.zoom, session.zoom)
        pen = Pen(painter, session.theme, scene.frame.colour_index)
        self._painter.paint(pen, scene, plane, session.marks, extras)
        with pen.layer(clip=plane.rect):
            self.paint_tool(pen)
        painter.restore()
        self.hit_areas = scene.hit_areas

    def paint_tool(self, pen: Pen) -> None:
        """What the tool in use shows over the plane."""
