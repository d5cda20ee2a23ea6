"""A session and the objects that act on it. It has no widgets of its own."""

from PySide6.QtWidgets import QWidget

from artsim.gui.features.documents.document import Document
from artsim.gui.features.documents.sources import Sources
from artsim.gui.features.lecture.guide import Guide
from artsim.gui.features.lecture.library import LessonLibrary
from artsim.gui.features.writing.tables import TableExports
from artsim.gui.features.writing.writer import Writer
from artsim.gui.panels.context import PanelContext
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import close_workers
from artsim.sim.frame import Frame


class Workspace:
    def __init__(self, owner: QWidget, frame: Frame, view: ViewState) -> None:
        self._owner = owner
        self.session = Session(owner, frame, view)
        self.player = Player(self.session)
        self.document = Document(self.session, owner)
        self.sources = Sources(self.session, self.document, owner)
        self.guide = Guide(self.session, self.player, self.document, owner)
        self.library = LessonLibrary(self.session, self.document, self.guide, owner)
        self.writer = Writer(self.session, self.player, self.document, owner)
        self.context = PanelContext(self.session, self.player, self.sources, TableExports(self.writer))
        self.sources.lesson_chosen.connect(self.library.open)

    def shut_down(self) -> None:
        """Stop every thread that works for the owner."""
        self.player.pause()
        self.document.close()
        self.library.close()
        close_workers(self._owner)
