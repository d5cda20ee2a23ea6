"""A row of tab buttons. Those for which there is no room go into a menu at its end."""

from collections.abc import Sequence

from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from artsim.gui.widgets.controls import STRETCH, button, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.menus import add

_MARGIN = 4


class TabRow(ErrorGuarded, QWidget):
    def __init__(self, buttons: Sequence[QPushButton]) -> None:
        super().__init__()
        self._buttons = buttons
        self._offered = list(buttons)
        self.more = button("More", "The other tabs", self._open_menu, "tab")
        self.menu = QMenu(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(*buttons, self.more, STRETCH, spacing=0, margins=(_MARGIN, 0, _MARGIN, 0)))

    def offer(self, buttons: Sequence[QPushButton]) -> None:
        """The one that is checked always stays in the row."""
        self._offered = list(buttons)
        shown = list(buttons)
        spare = [each for each in buttons if not each.isChecked()]
        while spare and sum(each.sizeHint().width() for each in shown) > self.width() - 2 * _MARGIN:
            shown.remove(spare.pop())
            if self.more not in shown:
                shown.append(self.more)
        for each in (*self._buttons, self.more):
            each.setVisible(each in shown)

    def _open_menu(self) -> None:
        self.menu.clear()
        for each in self._offered:
            if each.isHidden():
                add(self.menu, each.text(), each.click)
        self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def resizeEvent(self, event: object) -> None:
        self.offer(self._offered)
