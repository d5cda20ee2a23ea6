"""The box in which a category's number is typed, to pin it."""

from PySide6.QtCore import QObject, QSignalBlocker

from artsim.gui.state.session import Session
from artsim.gui.widgets.dialogs import small_number_box


class CategoryFinder(QObject):
    """Its box shows the pinned category, and `prompt` while there is none."""

    def __init__(self, session: Session, parent: QObject, prompt: str) -> None:
        super().__init__(parent)
        self._session = session
        self.box = box = small_number_box("Go to category", "Go to ", 0, 0)
        box.setSpecialValueText(prompt)
        box.setKeyboardTracking(False)
        box.setToolTip("Type a category's number to light it in every panel.")
        box.valueChanged.connect(lambda number: session.change_view(pinned=number - 1 if number else None))
        box.hide()
        session.watch(self, ("pinned",), lambda: self.offer(box.maximum()))

    def offer(self, categories: int) -> None:
        """Setting a spin box repaints it and drops what is being typed, so only changes are set."""
        pinned = self._session.view.pinned
        number = pinned + 1 if pinned is not None and pinned < categories else 0
        with QSignalBlocker(self.box):
            if categories != self.box.maximum():
                self.box.setMaximum(categories)
            if number != self.box.value():
                self.box.setValue(number)
