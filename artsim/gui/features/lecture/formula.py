"""The step's formula, typeset with its numbers filled in."""

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtSvg import QSvgRenderer

from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.typesetting import typeset
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.panel import Panel
from artsim.narration.formula import formula_of

_SIZE = 17


class Formula(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Formula")
        self._typesetter = Worker(self)
        self._picture = QSvgRenderer(self)
        self._asked: tuple[str | None, str] | None = None
        self._is_ready = False
        session.moved.connect(self._refresh)
        session.watch(self, ("dark",), self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        latex, colour = asked = formula_of(self.session.frame), self.session.theme.ink.name()
        if asked != self._asked:
            self._asked = asked
            self._is_ready = False
            self.setAccessibleDescription(latex or "")
            self._typesetter.cancel()
            if latex:
                self._typesetter.submit(
                    lambda _: typeset(latex, colour, _SIZE), self._show, wait_seconds=0.004
                )

    def _show(self, svg: bytes) -> None:
        self._is_ready = self._picture.load(QByteArray(svg))
        self.update()

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not self._is_ready:
            return
        size = self._picture.viewBoxF().size()
        area = self.area
        size *= min(1, area.width() / size.width(), area.height() / size.height())
        top = (area.height() - size.height()) / 2
        self._picture.render(pen.painter, QRectF(0, top, size.width(), size.height()))
