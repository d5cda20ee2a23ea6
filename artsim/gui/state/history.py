"""The undo history's entries, and the experiments that they bring back."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand

from artsim.gui.state.worker import Worker
from artsim.sim.experiment import Experiment
from artsim.sim.snapshots import Snapshot


class Change(QUndoCommand):
    """An undo command. Changes with the same gesture, such as one drag, merge into one."""

    def __init__(
        self, title: str, before: Callable[[], None], after: Callable[[], None], gesture: object = None
    ) -> None:
        super().__init__(title.replace("&", "&&"))  # a menu would take & for the mark of a shortcut
        self._before = before
        self._after = after
        self.gesture = gesture

    def redo(self) -> None:
        self._after()

    def undo(self) -> None:
        self._before()

    def id(self) -> int:
        return -1 if self.gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Change) or other.gesture is not self.gesture:
            return False
        self._after = other._after
        return True


class Snapshots:
    """Takes the history's snapshots, and packs large ones in the background."""

    def __init__(self, parent: QObject) -> None:
        self._packer = Worker(parent)
        self._latest: Snapshot | None = None
        self._last_packed: Snapshot | None = None
        self._gesture: object = None

    def around(self, before: Experiment, after: Experiment, gesture: object) -> tuple[Snapshot, Snapshot]:
        """The snapshots before and after an edit. The first is reused from the last edit if it can be."""
        old = self._latest if self._latest and self._latest.is_of(before) else Snapshot(before)
        is_merged = gesture is not None and gesture is self._gesture
        if old.is_worth_packing and not is_merged:
            earlier = self._last_packed
            self._last_packed = old
            self._packer.queue(lambda _: old.pack(earlier), lambda _: None)
        self._gesture = gesture
        return old, Snapshot(after)

    def restore(self, snapshot: Snapshot) -> Experiment:
        self._latest = snapshot
        return snapshot.experiment()

    def clear(self) -> None:
        self._latest = self._last_packed = None
