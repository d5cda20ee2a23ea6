"""The plot. pyqtgraph gives the axes, zoom and pan; the plane is painted over it."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

# After PySide6, or pyqtgraph might take another Qt binding.
import pyqtgraph as pg  # isort: skip

from artsim.gui.drawing.pen import Pen, font
from artsim.gui.drawing.scene import Scene, Spot
from artsim.gui.points.markers import PointLayer
from artsim.gui.points.overlay import paint_above, paint_below
from artsim.gui.points.plane import Plane, plotted_scale
from artsim.gui.session import Session
from artsim.sim.steps import Phase

_DEEPEST_ZOOM, _WIDEST_ZOOM = 1e-5, 1e3  # in widths of the unit square


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        """In the file's own units, with every digit that tells two ticks apart."""
        places = 1 - math.floor(math.log10(spacing))
        return [f"{round(value, places) + 0.0:,.12g}" for value in values]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, session: Session) -> None:
        super().__init__(enableMenu=False, axisItems={side: _Axis(side) for side in ("left", "bottom")})
        self.session = session
        self.spots: list[Spot] = []
        self._layer: PointLayer | None = None
        self._layer_key: tuple[object, ...] = ()
        self._image, self._image_key = QImage(), tuple[object, ...]()
        self._fitted: tuple[object, ...] = ()
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(0, 6, 1, 0)
        self.view = self.plotItem.vb
        session.moved.connect(self._refresh)
        session.view_changed.connect(self._refresh)
        session.replaced.connect(self.fit)
        session.restyled.connect(self._restyle)
        session.ticked.connect(self._tick)
        self._restyle()
        self._refresh()

    def _restyle(self) -> None:
        theme, zoom = self.session.theme, self.session.zoom
        self.setBackground(theme.window)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(theme.hairline)
            axis.setTextPen(theme.muted)
            axis.setStyle(
                tickFont=font(round(11 * zoom)), tickLength=4, maxTickLevel=0, hideOverlappingLabels=False
            )
            axis.setTickDensity(1.1 / zoom)

    def _tick(self) -> None:
        if self.session.frame.phase in (Phase.PRESENT, Phase.EXPECT, Phase.LEARN):
            self.viewport().update()

    def _refresh(self) -> None:
        if self._fitted != (self.session.frame.data.scale, self.session.axes):
            self.fit()
        self.viewport().update()

    def fit(self) -> None:
        """Show the bounds, and any points beyond them."""
        data, axes = self.session.frame.data, self.session.axes
        self._fitted, scale = (data.scale, axes), plotted_scale(data.scale, axes)
        low, high = scale.low.copy(), scale.high.copy()
        for k, axis in enumerate(axes):
            values = self.session.frame.experiment.inputs[:, axis]
            low[k], high[k] = (
                values.astype(float).min(initial=low[k]),
                values.astype(float).max(initial=high[k]),
            )
        self.getAxis("left").setStyle(showValues=len(axes) > 1)
        self.view.setAspectLocked(True, scale.span[1] / scale.span[0])  # the unit square stays square
        self.view.setRange(
            xRange=(low[0], high[0]), yRange=(low[1], high[1]), padding=0.02 if scale.is_unit else 0.04
        )

    def zoom_by(self, factor: float, centre: QPointF) -> None:
        """About a point on the canvas."""
        width = self.plane().rect.width() / self.plane().size[0] / factor
        if _DEEPEST_ZOOM < width < _WIDEST_ZOOM:
            self.view.scaleBy((1 / factor, 1 / factor), self.view.mapSceneToView(centre * self.session.zoom))

    def pan_by(self, shift: QPointF) -> None:
        self.view.translateBy(
            self.view.mapSceneToView(QPointF()) - self.view.mapSceneToView(shift * self.session.zoom)
        )

    def plane(self) -> Plane:
        scale, axes, zoom = self.session.frame.data.scale, self.session.axes, self.session.zoom
        bounds, plotted = self.view.mapRectToScene(self.view.rect()), plotted_scale(scale, axes)
        rect = QRectF(bounds.topLeft() / zoom, bounds.size() / zoom)
        (left, right), (bottom, top) = self.view.viewRange()
        per_x, per_y = rect.width() / (right - left), -rect.height() / (top - bottom)
        origin = (
            rect.left() + (plotted.low[0] - left) * per_x,
            rect.bottom() + (plotted.low[1] - bottom) * per_y,
        )
        return Plane(rect, origin, (plotted.span[0] * per_x, plotted.span[1] * per_y), scale, axes)

    def layer(self) -> PointLayer:
        inputs, plane = self.session.frame.experiment.inputs, self.plane()
        density = self.devicePixelRatioF() * self.session.zoom
        if self._layer is None or self._layer_key[0] is not inputs or self._layer_key[1:] != (plane, density):
            self._layer, self._layer_key = (
                PointLayer(plane.from_data(inputs), plane.rect, density),
                (inputs, plane, density),
            )
        return self._layer

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        scene, plane = self.session.scene(), self.plane()
        if scene.frame.data.is_patterns or plane.rect.isEmpty():
            return
        painter.save()
        painter.scale(self.session.zoom, self.session.zoom)
        pen = Pen(painter, self.session.theme)
        with pen.layer(clip=plane.rect):
            self._paint_paper(pen, plane)
            paint_below(pen, scene, plane)
            self._paint_points(pen, scene)
            paint_above(pen, scene, plane)
            self.paint_tool(pen)
        pen.box(plane.rect, None, pen.theme.hairline)
        painter.restore()
        self.spots = scene.spots

    def paint_tool(self, pen: Pen) -> None:
        pass

    def _paint_paper(self, pen: Pen, plane: Plane) -> None:
        """White inside the bounds, which the network sees as 0 to 1."""
        bounds = QRectF(*plane.origin, *plane.size).normalized() & plane.rect.adjusted(-2, -2, 2, 2)
        pen.box(plane.rect, pen.theme.panel)
        pen.box(bounds, pen.theme.window, pen.theme.hairline)

    def _paint_points(self, pen: Pen, scene: Scene) -> None:
        layer, frame = self.layer(), scene.frame
        key = layer, frame.run, frame.done, scene.focus.category, pen.theme
        if key != self._image_key:
            self._image, self._image_key = layer.image(pen.theme, frame.labels, scene.focus.category), key
        corner = pen.snapped(layer.rect).topLeft()
        pen.painter.drawImage(QRectF(corner, self._image.size().toSizeF() / layer.density), self._image)
