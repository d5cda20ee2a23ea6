"""The data's title, which opens the menu of other data."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QPushButton

from artsim.gui.controls.widgets import menu_text
from artsim.gui.documents.sources import Sources
from artsim.gui.drawing.panel import tooltip
from artsim.gui.drawing.pen import font
from artsim.gui.session import Session


class SourceButton(QPushButton):
    def __init__(self, session: Session, sources: Sources, width: int = 138) -> None:
        super().__init__(autoDefault=True)
        self._session, self._widest, self._width = session, width, width
        self.setObjectName("chooser")
        self.setAccessibleName("Data")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMenu(sources.menu(self))
        session.replaced.connect(self._refresh)
        session.restyled.connect(self._refresh)
        self._refresh()

    def narrow(self, is_narrow: bool) -> None:
        if (width := self._widest - 22 * is_narrow) != self._width:
            self._width = width
            self._refresh()

    def _refresh(self) -> None:
        title = self._session.experiment.data.title
        self.setFixedWidth(round(self._width * self._session.zoom))
        short = QFontMetricsF(font(12, True)).elidedText(title, Qt.TextElideMode.ElideRight, self._width - 36)
        self.setText(f"   {menu_text(short)}")  # the style sheet's padding is lost on a button with a menu
        self.setToolTip(tooltip(f"{title}\nOpen an example or a file, or start afresh"))
