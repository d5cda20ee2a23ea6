"""The right column: the weights, under the vigilance map while that is shown."""

from typing import cast

from PySide6.QtWidgets import QWidget

from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.debugger.map import MapPanel
from artsim.gui.panels.registry import PANELS
from artsim.gui.panels.weights.panel import WeightsPanel
from artsim.gui.widgets.controls import column
from artsim.gui.widgets.error_guard import ErrorGuarded

_TALLEST_MAP = 340
_ROOM_FOR_BOTH = 420


class Sidebar(ErrorGuarded, QWidget):
    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self._session = context.session
        self.map = cast(MapPanel, PANELS["map"].make(context))
        self.weights = cast(WeightsPanel, PANELS["weights"].make(context))
        self.setLayout(layout := column(spacing=0))
        layout.addWidget(self.map, 55)
        layout.addWidget(self.weights, 45)
        self._session.watch(self, ("shows_map",), self._show_map)
        self._show_map()

    def _show_map(self) -> None:
        self.map.setVisible(self._session.view.shows_map)
        self._share_height()

    def _share_height(self) -> None:
        """In a low window the map takes the place of the weights, which would be too small to read."""
        zoom = self._session.zoom
        is_low = self.height() < _ROOM_FOR_BOTH * zoom
        self.weights.setHidden(is_low and not self.map.isHidden())
        self.map.setMaximumHeight(round((_ROOM_FOR_BOTH if is_low else _TALLEST_MAP) * zoom))

    def resizeEvent(self, event: object) -> None:
        self._share_height()
