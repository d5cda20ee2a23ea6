"""Asking for the words and the settings of a lesson's new step."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from artsim.files.lessons import PANEL_NAMES, Step
from artsim.gui.widgets.controls import chooser, resize_with_text, zoom_of
from artsim.gui.widgets.dialogs import FormDialog
from artsim.gui.widgets.shortcuts import key_name
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.navigation import Bookmark

_STRETCHES = {
    "Stays here": None,
    "Plays to the end of this pattern": navigation.next_pattern,
    "Plays to the end of this epoch": navigation.next_epoch,
}


def ask_step(window: QWidget, frame: Frame, then: Callable[[Step], object]) -> None:
    title = QLineEdit(maxLength=60)
    text = QPlainTextEdit()
    ask = QCheckBox("Ask before each decision")
    focus = chooser("Panel")
    stretch = chooser(key_name("PgDown"))
    focus.addItems([name.capitalize() for name in PANEL_NAMES])
    stretch.addItems(list(_STRETCHES))
    text.setTabChangesFocus(True)
    text.setFixedHeight(round(80 * zoom_of(window)))

    def add() -> None:
        move = _STRETCHES[stretch.currentText()]
        until = Bookmark.of(move(frame)) if move else None
        words = " ".join(text.toPlainText().split())
        then(
            Step(
                title.text().strip(),
                words,
                frame.experiment,
                Bookmark.of(frame),
                until,
                focus.currentText().lower(),
                ask.isChecked(),
            )
        )

    fields = {"Title": title, "Text": text, "Panel": focus, key_name("PgDown"): stretch, "": ask}
    remark = (
        "The step keeps this experiment and this position. "
        "In the text, {categories}, {epochs} and {rho} are filled in."
    )
    dialog = FormDialog(window, "Add This as a Step", fields, "Add", remark)
    dialog.accepted.connect(add)
    resize_with_text(dialog, 560, 0)
    dialog.open()
