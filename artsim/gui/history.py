"""An entry in the undo history."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand


class Change(QUndoCommand):
    """Two ways to restore a state. Changes with the same gesture, such as one drag, become one."""

    def __init__(
        self, title: str, before: Callable[[], None], after: Callable[[], None], gesture: object = None
    ) -> None:
        super().__init__(title.replace("&", "&&"))  # a menu would take & for the mark of a shortcut
        self._before, self._after, self.gesture = before, after, gesture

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
