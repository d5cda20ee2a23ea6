"""What one window holds: the experiment with its history, the frame on show, and how it is viewed."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from artsim.core.arrays import Ints
from artsim.core.engine import compile_now, is_compiled
from artsim.core.errors import InputError
from artsim.core.geometry import Axes
from artsim.core.progress import Progress
from artsim.gui.painting.scene import Focus, Scene
from artsim.gui.painting.theme import DARK, LIGHT, Theme
from artsim.gui.state.history import Change, Snapshots
from artsim.gui.state.turns import Turns
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import Worker
from artsim.narration.scale_text import scale_text
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame
from artsim.sim.given_weights import dropped_note
from artsim.sim.navigation import Bookmark
from artsim.sim.run import Run
from artsim.sim.snapshots import Snapshot
from artsim.sim.training import compute

_MANY_ROWS = 50_000  # with more, the first painting does not wait for the run
_WAIT_SECONDS = 0.04  # a run this quick is shown without a "computing" in between
_SLOW_SECONDS = 1 / 60  # a run longer than a frame makes a drag stutter, so the loop is compiled for the next


Offers = Mapping[str, Callable[[], object]]  # links, by their text


class Notice(NamedTuple):
    """Plain text that replaces the narration until the position changes."""

    text: str
    offers: Offers
    is_error: bool = False


class Marks(NamedTuple):
    """Rows that a tool of the debugger points out in the data."""

    data: Dataset
    rows: Ints
    meaning: str


class _Watcher(QObject):
    """Calls `act` when a value changes. It is deleted with its owner."""

    def __init__(self, owner: QObject, read: Callable[[], object], act: Callable[[], object]) -> None:
        super().__init__(owner)
        self._read = read
        self._act = act
        self._value = read()

    def check(self) -> None:
        if (value := self._read()) != self._value:
            self._value = value
            self._act()


class Session(QObject):
    edited = Signal()  # the experiment has changed
    replaced = Signal()  # a file or an example was opened
    moved = Signal()  # the frame has changed: the user moved, or a run has finished
    ticked = Signal()  # the frame's animation has advanced
    view_changed = Signal()  # the view state, what is pointed at, or the marks
    message_changed = Signal()  # notice or status

    def __init__(self, parent: QObject, frame: Frame, view: ViewState) -> None:
        super().__init__(parent)
        self.experiment = frame.experiment
        self.frame = frame
        self.progress = 1.0
        self.view = view.completed_for(frame.experiment)
        self.is_computing = False
        self.status = ""
        self.notice: Notice | None = None
        self.history = QUndoStack(self)
        self._snapshots = Snapshots(self)
        self.marks: Marks | None = None
        self.compared_run: Run | None = None  # the run that this one is compared with
        self.turns = Turns(self)
        self._gesture: object = None  # of the last edit
        self._hovered = Focus()
        # The presentation that the selection last followed.
        self._followed = -1 if view.selected_row is None else frame.index
        # Where the user last went. It is kept even if a run during a drag is too short to reach it.
        self.bookmark = Bookmark.of(frame)
        self._runner = Worker(self, finishes_within=0.12)
        self._compiler = Worker(self)
        self._runner.reported.connect(self._set_status)
        self._runner.failed.connect(self._show_failure)
        self._select_presented()

    # Editing

    def edit(self, title: str, change: Callable[[Experiment], Experiment], gesture: object = None) -> None:
        """Make an undoable edit, and keep the position. The edits of one gesture are undone together."""
        before = self.experiment
        try:
            edited = change(before)
        except InputError as error:
            self.show_error(str(error))
            return
        if gesture is not None and gesture is self._gesture:
            self.turns.begin()
        self._gesture = gesture
        old, new = self._snapshots.around(before, edited, gesture)
        self.history.push(Change(title, partial(self._restore, old), partial(self._restore, new), gesture))
        if note := dropped_note(before, edited):
            self.tell(note)
        elif edited.scale.basis is not before.scale.basis:
            self.tell(f"The data as {edited.model.title} sees it: {scale_text(edited.scale)}.")

    def jump_to(self, title: str, experiment: Experiment, bookmark: Bookmark) -> None:
        """An undoable edit that also sets the position."""
        old, new = self._snapshots.around(self.experiment, experiment, None)
        before = partial(self._restore, old, self.bookmark)
        self.history.push(Change(title, before, partial(self._restore, new, bookmark)))

    def _restore(self, snapshot: Snapshot, bookmark: Bookmark | None = None) -> None:
        self.adopt(self._snapshots.restore(snapshot), bookmark)

    def open(self, experiment: Experiment, bookmark: Bookmark) -> None:
        """Show another experiment, and clear the undo history."""
        self.history.clear()
        self._snapshots.clear()
        self.replace(experiment, bookmark)

    def replace(self, experiment: Experiment, bookmark: Bookmark) -> None:
        self.view = self.view.for_other_data(experiment)
        self._hovered = Focus()
        self._followed = -1
        self.adopt(experiment, bookmark)
        self._select_presented()
        self.view_changed.emit()
        self.replaced.emit()

    def adopt(self, experiment: Experiment, bookmark: Bookmark | None = None) -> None:
        """Compute and show an experiment, without adding to the undo history."""
        self.experiment = experiment
        self.bookmark = bookmark or self.bookmark
        self.is_computing = True
        self.status = ""
        self.notice = None

        def job(report: Progress) -> tuple[Run, float]:
            started = time.perf_counter()
            run = compute(experiment, report)
            return run, time.perf_counter() - started

        is_new = not self._has_same_inputs(self.frame.experiment)
        is_too_large_to_wait = is_new and experiment.data.rows > _MANY_ROWS
        self._runner.submit(job, self._receive, 0 if is_too_large_to_wait else _WAIT_SECONDS)
        if self.is_computing and is_new:
            self._show(Frame(Run.pending(experiment), -1))
        self.edited.emit()
        self.message_changed.emit()

    def _has_same_inputs(self, other: Experiment) -> bool:
        """Whether a run of `other` can stay on screen, marked as stale, until the new one is ready."""
        ours = self.experiment
        return (
            other.data is ours.data
            and other.order is ours.order
            and other.inserted_inputs is ours.inserted_inputs
        )

    def _receive(self, result: tuple[Run, float]) -> None:
        run, seconds = result
        if not self._has_same_inputs(run.experiment):
            return
        self.is_computing = run.experiment is not self.experiment
        self._show(self.bookmark.frame_in(run))
        model = run.experiment.model
        if seconds > _SLOW_SECONDS and not is_compiled(model) and not self._compiler.is_busy:
            self._compiler.submit(lambda _: compile_now(model), lambda _: None)

    @property
    def period(self) -> int:
        """The index of the vigilance in force at this position, which the slider sets."""
        epoch, place, _, at_end = self.bookmark
        return len(self.experiment.vigilance_changes) if at_end else self.experiment.period_at(epoch, place)

    @property
    def rho(self) -> float:
        return float(self.experiment.models[self.period].parameters.rho)

    # Moving

    def go(self, frame: Frame, progress: float = 1) -> None:
        if not self.is_computing:
            self.bookmark = Bookmark.of(frame)
            self.notice = None
            self._show(frame, progress)
            self._select_presented()

    def _select_presented(self) -> None:
        """The selection follows each new presentation, except while the user is sketching."""
        data = self.experiment.data
        source = self.frame.presentation.source if self.frame.presentation else None
        is_new = self.frame.index != self._followed
        self._followed = self.frame.index
        if (
            is_new
            and data.is_patterns
            and self.view.sketch is None
            and source is not None
            and source < data.rows
        ):
            self.change_view(selected_row=source)

    def advance(self, progress: float) -> None:
        self.progress = progress
        self.ticked.emit()
        self.turns.after_tick()

    def _show(self, frame: Frame, progress: float = 1) -> None:
        self.frame = frame
        self.progress = progress
        self.moved.emit()
        self.turns.after_move()

    # Viewing

    def change_view(self, **changes: Any) -> None:
        """Set fields of the view state. The panels then draw it."""
        if (view := replace(self.view, **changes)) != self.view:
            self.view = view
            self.view_changed.emit()

    def record_view(self, **changes: Any) -> None:
        """Set fields to what a panel already shows, such as where it has scrolled. Nothing is repainted."""
        self.view = replace(self.view, **changes)

    def watch(self, owner: QObject, fields: tuple[str, ...], act: Callable[[], object]) -> None:
        """Call `act` whenever one of these fields of the view state changes, for as long as `owner` lives."""
        read = attrgetter(*fields)
        self.view_changed.connect(_Watcher(owner, lambda: read(self.view), act).check)

    @property
    def theme(self) -> Theme:
        return DARK if self.view.dark else LIGHT

    @property
    def zoom(self) -> float:
        return self.view.zoom

    @property
    def axes(self) -> Axes:
        return tuple(axis for axis in self.view.axes or () if axis < self.frame.data.features)

    @property
    def lit_category(self) -> int | None:
        return self.view.pinned if self._hovered.category is None else self._hovered.category

    @property
    def shows_territories(self) -> bool:
        """Until the user says otherwise, only a teacher's decision regions are shown."""
        by_default = bool(self.frame.model.teacher) and self.frame.data.features == 2
        return by_default if self.view.territories is None else self.view.territories

    def scene(self) -> Scene:
        j = self.lit_category
        focus = Focus(j if j is not None and j < self.frame.nodes else None, self._hovered.component)
        return Scene(self.frame, self.progress, focus, self.view.pinned, self.axes, self.view.is_asking)

    def hover(self, focus: Focus) -> None:
        if focus != self._hovered:
            self._hovered = focus
            self.view_changed.emit()

    def pin(self, category: int | None) -> None:
        """Keep a category highlighted. Pinning it again unpins it."""
        self.change_view(pinned=None if category == self.view.pinned else category)

    def mark(self, marks: Marks | None, compared_run: Run | None = None) -> None:
        self.marks = marks
        self.compared_run = compared_run
        self.view_changed.emit()

    # Messages

    def tell(self, text: str, offers: Offers | None = None, is_error: bool = False) -> None:
        self.notice = Notice(text, offers or {}, is_error) if text else None
        self.message_changed.emit()

    def show_error(self, message: str) -> None:
        self.tell(message, is_error=True)

    def _show_failure(self, message: str) -> None:
        self.is_computing = False
        self._show(Frame(Run.pending(self.experiment), -1))
        self.show_error(message)

    def _set_status(self, share: float, epoch: int) -> None:
        self.status = f"epoch {epoch + 1}, {share:.0%}"
        self.message_changed.emit()
