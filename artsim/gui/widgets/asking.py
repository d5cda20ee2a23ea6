"""Questions in dialogs. None blocks: each calls back with its answer."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from artsim.gui.state.settings import remember_folder, usual_folder
from artsim.gui.widgets.controls import resize_with_text

Button = QMessageBox.StandardButton
Then = Callable[[], object]

_ENDING = re.compile(r"\.[a-z]{2,6}\d?", re.IGNORECASE)  # not the .75 of "rho 0.75", nor .v2


def message_box(parent: QWidget | None, text: str, more: str, buttons: Button = Button.Ok) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "artsim", f"{text}\n\n{more}".strip(), buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setContentsMargins(10, 8, 10, 4)
    return box


def ask_to_save(parent: QWidget, question: str, save: Then, discard: Then) -> None:
    box = message_box(
        parent, question, "Otherwise they are lost.", Button.Save | Button.Discard | Button.Cancel
    )
    box.setDefaultButton(Button.Save)
    box.button(Button.Save).clicked.connect(lambda: save())
    box.button(Button.Discard).clicked.connect(lambda: discard())
    box.open()


def ask_about_change(parent: QWidget, path: Path, save_as: Then, replace: Then) -> QMessageBox:
    text = f"Another window or program has changed “{path.name}”."
    more = "Save As keeps both versions. Replace loses the other one."
    return _ask_before_replacing(parent, text, more, save_as, replace)


def ask_about_data_file(parent: QWidget, path: Path, save_as: Then, replace: Then) -> QMessageBox:
    text = f"This experiment's data came from “{path.name}”."
    more = "Save As writes the export under another name. Replace loses the data file."
    return _ask_before_replacing(parent, text, more, save_as, replace)


def _ask_before_replacing(parent: QWidget, text: str, more: str, save_as: Then, replace: Then) -> QMessageBox:
    box = message_box(parent, text, more, Button.Cancel)
    box.addButton("Replace", QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: replace())
    keep_both = box.addButton("Save As…", QMessageBox.ButtonRole.AcceptRole)
    keep_both.clicked.connect(lambda: save_as())
    box.setDefaultButton(keep_both)
    box.open()
    return box


def _file_dialog(parent: QWidget, title: str, then: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(usual_folder()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    resize_with_text(dialog, 820, 500)

    def accept() -> None:
        remember_folder((path := Path(dialog.selectedFiles()[0])).parent)
        then(path)

    dialog.accepted.connect(accept)
    return dialog


def ask_to_open(
    parent: QWidget, title: str, patterns: tuple[str, ...], then: Callable[[Path], object]
) -> None:
    """Without patterns, it asks for a folder."""
    dialog = _file_dialog(parent, title, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile if patterns else QFileDialog.FileMode.Directory)
    if patterns:
        dialog.setNameFilters([f"Files that artsim reads ({' '.join(patterns)})", "All files (*)"])
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.open()


def ask_to_write(
    parent: QWidget, title: str, stem: str, kinds: Mapping[str, str], then: Callable[[Path], object]
) -> None:
    """`kinds` names each ending. The answer has one of them, so no file of another kind is replaced.

    A name without an ending gets the chosen kind's. One with another ending is asked for again.
    """
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}

    def complete(path: Path) -> None:
        has_ending = path.suffix.lower() in kinds  # the dialog has then asked about replacing it
        if not has_ending and _ENDING.fullmatch(path.suffix):
            cause = f"“{path.name}” was not written: this cannot be saved as {path.suffix}."
            box = message_box(parent, cause, f"The name must end in {' or '.join(kinds)}, or have no ending.")
            box.finished.connect(lambda: ask_to_write(parent, title, path.stem, kinds, then))
            box.open()
            return
        if not has_ending:
            path = path.with_name(path.name + filters[dialog.selectedNameFilter()])
        if has_ending or not os.path.exists(path):  # noqa: PTH110  Path.exists raises in a forbidden folder
            then(path)
        else:
            box = message_box(parent, f"{path.name} exists. Replace it?", "", Button.Yes | Button.No)
            box.button(Button.Yes).clicked.connect(lambda: then(path))
            box.open()

    dialog = _file_dialog(parent, title, complete)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.selectFile(stem.replace("/", "-") + next(iter(kinds)))
    dialog.open()
