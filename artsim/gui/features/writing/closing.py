"""Closing a window while it is exporting."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from artsim.gui.features.writing.tasks import Task
from artsim.gui.widgets.asking import Button, Then, message_box


def exports_under_way(window: QWidget) -> list[Task]:
    return [task for task in window.findChildren(Task) if task.is_under_way and task.path]


def after_exports(window: QWidget, then: Then) -> None:
    """Call `then` when every export is written or stopped. If one fails, it is not called."""
    tasks = exports_under_way(window)
    if not tasks:
        then()
        return

    def go_on_if_done() -> None:
        if box.isVisible() and not exports_under_way(window):
            box.reject()
            then()

    names = " and ".join(f"“{task.path.name}”" for task in tasks if task.path)
    box = message_box(
        window,
        f"{names} {'is' if len(tasks) == 1 else 'are'} still being written.",
        "The window closes when that is done.",
        Button.Cancel,
    )
    box.button(Button.Cancel).setText("Keep the Window Open")
    box.setDefaultButton(Button.Cancel)
    box.addButton("Stop and Close", QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: then())
    for button in box.buttons():  # the box is as wide as its text, and would squeeze them
        button.ensurePolished()
        button.setMinimumWidth(button.sizeHint().width())
    timer = QTimer(box, singleShot=True)  # a child of the box, so it cannot fire after that closes
    timer.timeout.connect(go_on_if_done)
    for task in tasks:
        task.finished.connect(timer.start)
        task.failed.connect(box.reject)
    box.open()
