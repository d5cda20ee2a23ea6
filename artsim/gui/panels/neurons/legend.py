"""What the ends and the kinds of wires mean."""

from PySide6.QtCore import QRectF

from artsim.core.diagram.architecture import architecture_of
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel

LEGEND_HEIGHT = 22
_SAMPLE = 20
_GAP = 12


class Legend(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Legend of the neurons")

    def paint(self, pen: Pen, scene: Scene) -> None:
        paint_legend(pen, scene, self.area)


def paint_legend(pen: Pen, scene: Scene, area: QRectF) -> None:
    """As many entries as fit."""
    theme = pen.theme
    x = area.left()
    y = area.center().y()
    words = ["excites", "inhibits", "silent"]
    if architecture_of(scene.frame.model).has_synapses:
        words.append("thickness is weight")
    for word in words:
        if x + _SAMPLE + 5 + text_width(word) > area.right():
            return
        if word in ("excites", "inhibits"):
            pen.wire([(x, y), (x + _SAMPLE, y)], theme.ink, inhibits=word == "inhibits")
        elif word == "silent":
            pen.stroke([(x, y), (x + _SAMPLE, y)], theme.idle_wire, dash=True)
        else:
            pen.box(QRectF(x, y - 4, _SAMPLE, 1.5), theme.ink)
            pen.box(QRectF(x, y, _SAMPLE, 4), theme.ink)
        x = pen.text(x + _SAMPLE + 5, y, word, colour=theme.muted) + _GAP
