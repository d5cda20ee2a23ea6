"""The figure on a card or a node, under its captions."""

from PySide6.QtCore import QRectF

from artsim.core.diagram.figures import Figure, Meter, Plot, Vector
from artsim.gui.painting.lettering import RIGHT
from artsim.gui.panels.neurons.drawing import SMALL, Drawing
from artsim.gui.panels.neurons.meter import paint_meter
from artsim.gui.panels.neurons.plot import paint_plot
from artsim.gui.panels.neurons.vector import paint_vector

_CAPTION = 15


def paint_figure(d: Drawing, rect: QRectF, figure: Figure) -> None:
    if figure.caption:
        y = rect.top() + 6
        end = d.write(rect.left(), y, figure.caption, rect.width(), SMALL, d.theme.ink, bold=True)
        d.write(rect.right(), y, figure.aside, rect.right() - end - 6, SMALL, anchor=RIGHT)
        rect = rect.adjusted(0, _CAPTION, 0, 0)
    if min(rect.width(), rect.height()) < 4:
        return
    match figure:
        case Vector():
            paint_vector(d, rect, figure)
        case Meter():
            paint_meter(d, rect, figure)
        case Plot():
            paint_plot(d, rect, figure)
