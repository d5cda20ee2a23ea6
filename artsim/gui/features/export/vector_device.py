"""A paint device that passes what widgets paint on to another painter, in a form that scales.

Painted straight on QSvgGenerator or QPdfWriter, widgets spill over their edges and icons are bitmaps."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QFontInfo,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTextItem,
)
from PySide6.QtWidgets import QWidget

from artsim.gui.features.export.vector_images import icon_name, paint_cells, paint_icon
from artsim.gui.painting.strips import with_plain_shapes

_Metric = QPaintDevice.PaintDeviceMetric
_SMOOTH = QPainter.RenderHint.Antialiasing
_DOTS_PER_INCH = 96


class VectorDevice(QPaintDevice):
    def __init__(self, target: QPainter, root: QWidget, density: float, outlines_text: bool) -> None:
        """The widgets in `root` will be painted on it, enlarged by `density`."""
        super().__init__()
        size = root.size() * density
        self._engine = _Engine(target, root, density, outlines_text)
        self._metrics = {
            _Metric.PdmWidth: size.width(),
            _Metric.PdmHeight: size.height(),
            _Metric.PdmDepth: 32,
            _Metric.PdmDevicePixelRatio: 1,
            _Metric.PdmDevicePixelRatioScaled: int(self.devicePixelRatioFScale()),
        }

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._metrics.get(metric, _DOTS_PER_INCH)


class _Engine(QPaintEngine):
    """Qt reduces every stroke to these five calls."""

    def __init__(self, target: QPainter, root: QWidget, density: float, outlines_text: bool) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._target = target
        self._root = root
        self._density = density
        self._outlines_text = outlines_text
        self._page = target.transform()

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: Any) -> None:
        """Each stroke reads the painter's state itself."""

    def _copy_state(self, bounds: QRectF) -> bool:
        """Give the target the painter's state. False if nothing within these bounds would be seen."""
        source = self.painter()
        target = self._target
        transform = source.deviceTransform()
        reach = source.pen().widthF() / 2 + 0.01
        bounds = transform.mapRect(bounds.adjusted(-reach, -reach, reach, reach))
        clips = [transform.map(source.clipPath())] if source.hasClipping() else []
        if not self.systemClip().isEmpty():  # the widget's edges
            clips.append(QPainterPath())
            clips[-1].addRect(QRectF(self.systemClip().boundingRect()))
        if not all(clip.boundingRect().intersects(bounds) for clip in clips):
            return False
        target.setClipping(False)
        target.setTransform(self._page)
        operation = Qt.ClipOperation.ReplaceClip
        for clip in clips:
            if not clip.contains(bounds):  # a clip for every stroke would double the file
                target.setClipPath(clip, operation)
                operation = Qt.ClipOperation.IntersectClip
        target.setTransform(transform * self._page)
        # An SVG's shape without a stroke has a pen without a brush, with which a PDF would outline it.
        has_stroke = source.pen().brush().style() != Qt.BrushStyle.NoBrush
        target.setPen(source.pen() if has_stroke else QPen(Qt.PenStyle.NoPen))
        target.setBrush(source.brush())
        target.setOpacity(source.opacity())
        target.setRenderHint(_SMOOTH, source.testRenderHint(_SMOOTH))
        return True

    def drawPath(self, path: QPainterPath) -> None:
        if self._copy_state(path.boundingRect()):
            self._target.drawPath(path)

    def drawPolygon(self, points: Sequence[QPointF | QPoint], mode: Any) -> None:  # type: ignore[override]
        polygon = QPolygonF([QPointF(point) for point in points])
        if self._copy_state(polygon.boundingRect()):
            is_open = mode == QPaintEngine.PolygonDrawMode.PolylineMode
            (self._target.drawPolyline if is_open else self._target.drawPolygon)(polygon)

    def drawTextItem(self, origin: Any, item: QTextItem) -> None:
        letters = item.text().replace("\N{WORD JOINER}", "")
        text = "".join(each if each.isprintable() else " " for each in letters)  # as XML demands
        font = QFont(item.font())
        font.setPixelSize(QFontInfo(font).pixelSize())  # an inherited size would give way to the target's
        height = item.ascent() + item.descent()
        font.setUnderline(False)  # the line comes as a stroke of its own
        bounds = QRectF(origin.x(), origin.y() - item.ascent(), item.width(), height)
        if not text.strip() or not self._copy_state(bounds):
            return
        target = self._target
        if self._outlines_text:  # it then needs no font. Unseen, the text is kept to be searched.
            outlines = QPainterPath()
            outlines.setFillRule(Qt.FillRule.WindingFill)
            outlines.addText(origin, font, text)
            target.fillPath(outlines, target.pen().brush())
            target.setPen(Qt.GlobalColor.transparent)
        if target.paintEngine().type() == QPaintEngine.Type.Pdf:
            font = with_plain_shapes(font)
        target.setFont(font)
        target.drawText(origin, text)

    def drawImage(self, rect: Any, image: QImage, part: Any, flags: Any = None) -> None:
        if self._copy_state(rect):
            paint_cells(self._target, rect, image.copy(part.toRect()))

    def drawPixmap(self, rect: Any, pixmap: QPixmap | QImage, part: Any) -> None:
        image = pixmap.toImage() if isinstance(pixmap, QPixmap) else pixmap
        centre = (self.painter().deviceTransform().map(rect.center()) / self._density).toPoint()
        control = self._root.childAt(centre)
        name = control and icon_name(control, control.mapFrom(self._root, centre))
        if not name or not image.hasAlphaChannel():  # an opaque one is a swatch of colour
            self.drawImage(rect, image, part)
        elif self._copy_state(rect):
            paint_icon(self._target, rect, name, image)
