"""Opening files and pasted cells in the background, through the preview, and reading them again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from artsim.analysis.suggestion import prepare, with_suggested_vigilance
from artsim.core.progress import Progress
from artsim.files.experiment_file import SUFFIX, is_experiment_file
from artsim.files.lessons import SUFFIX as LESSON
from artsim.files.reading import (
    AUTOMATIC,
    FILE_PATTERNS,
    Attempt,
    Pasted,
    attempt_file,
    attempt_test_file,
    layout_for,
)
from artsim.files.reading.choices import INPUTS, Role
from artsim.files.sources import Opened, Origin, open_source
from artsim.gui.features.documents.document import Document
from artsim.gui.features.documents.preview import Preview, Reader
from artsim.gui.state.session import Session
from artsim.gui.state.settings import remember_file
from artsim.gui.state.slow_edits import SlowEdits
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import Button, ask_to_open, message_box
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import Bookmark
from artsim.sim.new_data import lost_by_rereading, with_new_rows, with_reread_rows
from artsim.sim.typed_edits import empty_problem

Result = TypeVar("Result")


def _attempt_of(origin: Origin) -> Attempt:
    source, choices, reading = origin
    return Attempt(choices, source.outline, source, reading, None, reading.columns)


def _as_opened(then: Callable[[Opened], object], attempt: Attempt) -> None:
    if attempt.source and attempt.reading:
        then(Opened.out_of(Origin(attempt.source, attempt.choices, attempt.reading)))


class Files(QObject):
    lesson_chosen = Signal(Path)

    def __init__(self, session: Session, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._document = document
        self._window = window
        self._loader = Worker(self)
        self._reading = ""  # the name of what is being read
        self._loader.reported.connect(self._report)
        self._preparer = Worker(self)
        self._loader.failed.connect(session.show_error)
        # It outlives each preview, so that closing one never waits for a large file.
        self._previewer = Worker(self)
        self._previewer.failed.connect(session.show_error)
        session.replaced.connect(self._loader.cancel)

    def choose_file(self) -> None:
        ask_to_open(self._window, "Open", (f"*{SUFFIX}", f"*{LESSON}", *FILE_PATTERNS), self.open_path)

    def choose_folder(self) -> None:
        ask_to_open(self._window, "Open a Folder of Pictures", (), self.open_path)

    def open_path(self, path: Path) -> None:
        def start(opened: Opened) -> None:
            remember_file(path)
            self._document.after_asking(partial(self.start, opened._replace(wants_suggestion=True)))

        if path.suffix.lower() == LESSON:
            remember_file(path)
            self.lesson_chosen.emit(path)
        elif is_experiment_file(path):
            self._read(path.name, partial(open_source, path, AUTOMATIC), start)
        else:
            self._open_data(path, start)

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        if not text.strip():
            self._session.show_error(
                "The clipboard holds no text. Copy cells from a spreadsheet, then paste."
            )
            return
        self._open_data(Pasted(text), self._start_pasted)

    def _open_data(self, file: Path | Pasted, then: Callable[[Opened], object]) -> None:
        read = partial(attempt_file, file)
        preview = partial(self._preview, file.name, read, partial(_as_opened, then))
        self._read(file.name, partial(read, AUTOMATIC, None), preview)

    def read_again(self) -> None:
        """Preview the file of the work on show, with the choices that were made for it."""
        if origin := self._document.origin:
            then = partial(_as_opened, partial(self._start_reread, origin))
            self._preview(
                origin.source.title, partial(attempt_file, origin.source.file), then, _attempt_of(origin)
            )

    @property
    def input_columns(self) -> dict[int, str]:
        """The names of the file's columns that the model sees, by index. Empty if it sees only one."""
        origin = self._document.origin
        columns = origin.reading.columns if origin else ()
        names = {k: column.name for k, column in enumerate(columns) if column.role in INPUTS}
        return names if len(names) > 1 else {}

    def leave_out(self, index: int) -> None:
        """Read the file again without this column."""
        if not (origin := self._document.origin):
            return

        def arrived(attempt: Attempt) -> None:
            if attempt.error:
                self._session.show_error(str(attempt.error))
            _as_opened(partial(self._start_reread, origin), attempt)

        roles = {k: column.role for k, column in enumerate(origin.reading.columns)} | {index: Role.IGNORED}
        choices = replace(origin.choices, roles=roles)
        read = partial(attempt_file, origin.source.file, choices, _attempt_of(origin))
        self._read(origin.source.title, read, arrived)

    def read_test_file(self, then: Callable[[Dataset], object]) -> None:
        """It is previewed only if it is refused."""
        data = self._session.experiment.data
        layout = layout_for(data, self._document.contents().layout)

        def accept(attempt: Attempt) -> None:
            if attempt.reading:
                then(attempt.reading.dataset)
                if not self._session.notice:
                    self._session.tell(f"Test file: {attempt.reading.summary}")

        def open_file(path: Path) -> None:
            read = partial(attempt_test_file, path, layout, data.scale)
            preview = partial(self._preview, path.name, read, accept, is_test_file=True)
            self._read(
                path.name,
                partial(read, AUTOMATIC, None),
                lambda attempt: accept(attempt) if attempt.reading else preview(attempt),
            )

        ask_to_open(self._window, "Open a Test File", FILE_PATTERNS, open_file)

    def start(self, opened: Opened, is_safe: bool = True, remark: str = "") -> None:
        self._document.start(opened, is_safe)
        if opened.experiment.data.title == empty_problem().data.title:  # it was typed, with its rules
            self._session.change_view(data_mode="Table")
        if not opened.origin:
            return
        summary = f"{remark} {opened.summary}".strip()
        offers = {"Change…": self.read_again}
        experiment = opened.experiment

        def take(suggested: Experiment) -> None:
            session = self._session
            if suggested.is_suggested:
                is_at_start = session.frame.index < 0
                self._document.amend(suggested, Bookmark(at_end=True) if is_at_start else session.bookmark)
            session.tell(summary, offers)

        self._session.tell(summary, offers)
        if opened.wants_suggestion and not experiment.data.is_binary and not experiment.given:
            status = f"Finding a vigilance… {summary}"
            SlowEdits.of(self._session).start(status, with_suggested_vigilance, take)

    def _start_pasted(self, opened: Opened) -> None:
        experiment = with_new_rows(self._session.experiment, opened.experiment.data)
        self._document.after_asking(partial(self._go_on, opened.holding(experiment), False))

    def _start_reread(self, before: Origin, opened: Opened) -> None:
        if not opened.origin or opened.origin.choices == before.choices:
            return
        document = self._document
        old = self._session.experiment
        new = with_reread_rows(old, opened.experiment.data)
        saved = opened.saved._replace(experiment=new, bookmark=Bookmark(at_end=self._session.bookmark.at_end))
        reread = opened._replace(saved=saved, wants_suggestion=old.is_suggested)
        go_on = partial(self._go_on, reread, not (document.is_modified or document.path))
        if not (losses := lost_by_rereading(old, before.reading.dataset, new)):
            go_on()
            return
        question = f"Read “{before.source.title}” again?"
        box = message_box(
            self._window, question, f"That discards {' and '.join(losses)}.", Button.Discard | Button.Cancel
        )
        box.setDefaultButton(Button.Cancel)
        box.button(Button.Discard).clicked.connect(lambda: go_on())
        box.open()

    def _go_on(self, opened: Opened, is_safe: bool) -> None:
        """Start on rows that were meant for the model on show."""
        old, new = self._session.experiment.model, opened.experiment.model
        remark = f"{old.title} cannot take this data, so the model is now {new.title}."
        self.start(opened, is_safe, "" if type(old) is type(new) else remark)

    def _preview(
        self,
        title: str,
        read: Reader,
        then: Callable[[Attempt], object],
        attempt: Attempt,
        is_test_file: bool = False,
    ) -> None:
        if attempt.error and not attempt.outline.options:  # missing or damaged, which no option mends
            self._session.show_error(str(attempt.error))
        else:
            if attempt.reading and not attempt.reading.dataset.is_binary and not is_test_file:
                model = Experiment.of(attempt.reading.dataset).model
                self._preparer.submit(lambda _: prepare(model), lambda _: None)  # while the user looks
            Preview(
                self._window, self._session.theme, self._previewer, title, attempt, read, then, is_test_file
            ).open()

    def _read(self, name: str, read: Callable[[Progress], Result], then: Callable[[Result], object]) -> None:
        def arrived(result: Result) -> None:
            self._session.tell("")
            then(result)

        self._loader.cancel()
        self._reading = name
        self._report(0)
        self._loader.submit(read, arrived)

    def _report(self, share: float) -> None:
        status = f"Reading {self._reading}… {share:.0%}" if share else f"Reading {self._reading}…"
        self._session.tell(status, {"Cancel": self._cancel})

    def _cancel(self) -> None:
        self._loader.cancel()
        self._session.tell("")
