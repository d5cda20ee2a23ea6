"""Controls that show a field of the view state, and set it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, SignalInstance
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import Segments


def bind(
    session: Session, field: str, control: QObject, changed: SignalInstance, show: Callable[[Any], object]
) -> None:
    """`changed` gives the value that the user has chosen, and `show` puts a value into the control."""

    def follow() -> None:
        with QSignalBlocker(control):
            show(getattr(session.view, field))

    follow()
    session.watch(control, (field,), follow)
    changed.connect(lambda value: session.change_view(**{field: value}))


def bind_number(session: Session, field: str, box: QSpinBox | QDoubleSpinBox) -> None:
    def show(value: Any) -> None:
        if value != box.value():  # setting it would interrupt typing
            box.setValue(value)

    bind(session, field, box, box.valueChanged, show)


def bind_segments(session: Session, field: str, segments: Segments) -> None:
    bind(session, field, segments, segments.chosen, lambda text: segments.buttons[text].setChecked(True))
