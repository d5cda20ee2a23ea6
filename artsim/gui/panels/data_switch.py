"""The left column's switch between drawing the data and typing it."""

from artsim.gui.state.session import Session
from artsim.gui.widgets.bindings import bind_segments
from artsim.gui.widgets.controls import Segments


class DataSwitch(Segments):
    def __init__(self, session: Session) -> None:
        super().__init__(
            {
                "Draw": "Make the data with the mouse",
                "Table": "Type or paste the rows, and set a problem's rules",
            }
        )
        bind_segments(session, "data_mode", self)
