"""The data's title, which opens the menu of other data."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QPushButton, QSizePolicy

from artsim.gui.painting.lettering import font, text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.context import DataSources
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import STYLE
from artsim.gui.widgets.controls import menu_text
from artsim.gui.widgets.panel import tooltip

_PADDING_AND_ARROW = 36  # the padding and the arrow


class SourceButton(QPushButton):
    """As wide as the title asks for, and narrower where its row is short of room."""

    def __init__(self, session: Session, sources: DataSources) -> None:
        super().__init__(autoDefault=True)
        self._session = session
        self.setObjectName("chooser")
        self.setAccessibleName("Data")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setMenu(sources.menu(self))
        session.replaced.connect(self._refresh)
        session.watch(self, STYLE, self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        width = clamp(
            text_width(self._session.experiment.data.title, 12, True) + _PADDING_AND_ARROW + 4, 112, 240
        )
        return QSize(round(width * self._session.zoom), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(round(64 * self._session.zoom), super().sizeHint().height())

    def resizeEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        title = self._session.experiment.data.title
        room = self.width() / self._session.zoom - _PADDING_AND_ARROW
        short = QFontMetricsF(font(12, True)).elidedText(title, Qt.TextElideMode.ElideRight, room)
        self.setText(f"   {menu_text(short)}")  # the style sheet's padding is lost on a button with a menu
        self.setToolTip(tooltip(f"{title}\nOpen an example or a file, or start afresh"))
        self.updateGeometry()
