"""Faces to recognise or reject: drawn ones, or photographs from a folder."""

from collections.abc import Callable

from artsim.demos.recognising import Gallery, drawn_face_gallery
from artsim.gui.features.demos.own_data import OwnData
from artsim.gui.features.demos.photos import read_faces
from artsim.gui.features.demos.recognition import Recognition, sweep_from
from artsim.gui.state.session import Session
from artsim.gui.widgets.asking import ask_to_open
from artsim.gui.widgets.controls import button


class Faces(Recognition):
    name = "Recognising faces"
    known_title = "The same people, other pictures"
    strangers_title = "Strangers"
    learned_share = 0.27

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.own = OwnData(self, "face_folder", read_faces)
        self.add_buttons(button("Your Own Photos…", "A folder with a subfolder for each person", self._ask))

    @property
    def sweep(self) -> tuple[float, ...]:
        """Photographs of one person differ more than drawings do."""
        return sweep_from(0) if self.own.content else super().sweep

    def _ask(self) -> None:
        ask_to_open(self, "Open a Folder of Faces", (), self.own.open)

    def gallery(self) -> Callable[[], Gallery]:
        own = self.own.content
        return lambda: own or drawn_face_gallery()
