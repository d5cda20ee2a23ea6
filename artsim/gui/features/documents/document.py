"""The file behind a window: whether the work is saved, saving it, and asking before it is lost."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from artsim.core.errors import InputError
from artsim.files.atomic import real_path
from artsim.files.experiment_file import SUFFIX, Saved, save
from artsim.files.known_file import KnownFile
from artsim.files.sources import Opened, Origin
from artsim.gui.features.documents.saver import Outcomes, Saver
from artsim.gui.state.history import Change
from artsim.gui.state.session import Session
from artsim.gui.state.settings import remember_file
from artsim.gui.widgets.asking import Then, ask_to_save, ask_to_write
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import Bookmark


class Document(QObject):
    changed = Signal()
    started = Signal()  # other work was opened

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._opened = Opened(Saved(session.experiment))
        self._unmodified: Experiment | None = session.experiment  # needs no saving
        self._discarded: Experiment | None = None  # for one action only, since Undo may bring it back
        self._files: dict[Path, KnownFile] = {}  # that this work came from or went to
        self._saver = Saver(window)
        session.edited.connect(self.changed)

    @property
    def path(self) -> Path | None:
        return self._opened.path

    @property
    def origin(self) -> Origin | None:
        return self._opened.origin

    @property
    def title(self) -> str:
        return self.path.name if self.path else self._session.experiment.data.title

    @property
    def stem(self) -> str:
        return Path(self.title).stem

    @property
    def is_modified(self) -> bool:
        return self._session.experiment is not self._unmodified

    @property
    def is_saving(self) -> bool:
        return self._saver.is_busy

    def contents(self) -> Saved:
        experiment = self._session.experiment
        layout = self._opened.saved.layout
        return Saved(
            experiment,
            self._session.bookmark,
            layout if layout and layout.features == experiment.data.features else None,
        )

    def start(self, opened: Opened, is_safe: bool = True) -> None:
        """Replace the work without asking. `is_safe` is False if this window holds the only copy."""
        self._opened = opened
        self._unmodified = opened.experiment if is_safe else None
        self._files = (
            {real_path(opened.path): KnownFile(opened.path, opened=opened.saved)} if opened.path else {}
        )
        self.started.emit()
        self._session.open(opened.experiment, opened.saved.bookmark)

    def amend(self, experiment: Experiment, bookmark: Bookmark) -> None:
        """Finish opening: this is now what was opened, so it is no edit to undo or to save."""
        if not (self.is_modified or self.path):
            self._unmodified = experiment
        self._opened = self._opened._replace(saved=self._opened.saved._replace(experiment=experiment))
        self._session.adopt(experiment, bookmark)

    def visit(self, experiment: Experiment, bookmark: Bookmark) -> None:
        """Show a lesson's experiment. Ask to save only if the data was edited: Undo restores the rest."""
        session = self._session
        visited = Opened(Saved(experiment))

        def mark(opened: Opened, unmodified: Experiment | None) -> None:
            self._opened = opened
            self._unmodified = unmodified
            self.changed.emit()

        if experiment is session.experiment and not session.is_computing:
            arrive = partial(mark, visited, experiment)
            if self.is_modified:  # it has just become a step, and is unsaved again if that is undone
                session.history.push(
                    Change("Lesson Step", partial(mark, self._opened, self._unmodified), arrive)
                )
            else:
                arrive()
            session.go(bookmark.frame_in(session.frame.run))
            return

        def show(
            opened: Opened, unmodified: Experiment | None, shown: Experiment, position: Bookmark
        ) -> None:
            self._opened = opened
            self._unmodified = unmodified
            session.replace(shown, position)

        def go() -> None:
            before = partial(show, self._opened, self._unmodified, session.experiment, session.bookmark)
            after = partial(show, visited, experiment, experiment, bookmark)
            session.history.push(Change("Lesson Step", before, after))

        if self._unmodified and self._unmodified.data is session.experiment.data:
            go()
        else:
            self.after_asking(go)

    def after_asking(self, then: Then) -> None:
        """Call `then` at once if nothing would be lost, or else after the user saves or discards."""

        def discard() -> None:
            self._discarded = self._session.experiment
            then()
            self._discarded = None

        def ask() -> None:
            if self.is_modified and self._session.experiment is not self._discarded:
                question = f"Save the changes to “{self.title}”?"
                ask_to_save(self._window, question, partial(self.save, then), discard)
            else:
                then()

        self._saver.after_saving(ask)

    def save(self, then: Then = lambda: None) -> None:
        if self.path:
            self.save_to(self.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        ask_to_write(
            self._window,
            "Save",
            self.stem,
            {SUFFIX: "artsim experiment"},
            lambda path: self.save_to(path, then),
        )

    def save_to(self, path: Path, then: Then = lambda: None) -> None:
        self._window.setFocus()  # commits a name that is being typed
        contents = self.contents()
        opened = self._opened

        def saved() -> None:
            remember_file(path)
            if self._opened.saved is not opened.saved:  # something else was opened meanwhile
                return
            self._opened = opened._replace(path=path)
            self._unmodified = contents.experiment
            self._session.tell(f"Saved {path.name}.")
            self.changed.emit()
            if not self.is_modified:
                then()

        def failed(error: InputError) -> None:
            if self._opened.saved is opened.saved:
                self._unmodified = None  # even without an edit, this window may hold the only copy
                self.changed.emit()
            self._session.tell(str(error), {"Save As…": self.save_as}, is_error=True)

        self._session.tell(f"Saving {path.name}…")
        self._saver.save(
            self._files.setdefault(real_path(path), KnownFile(path)),
            partial(save, contents),
            Outcomes(saved, failed, partial(self.save_to, path, then), partial(self.save_as, then)),
        )

    def close(self) -> None:
        self._saver.close()
