"""Making an export show what the window shows."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox, QWidget

from artsim.gui.app.main_view import Stage
from artsim.gui.features.export.shots import VIEWS, Shot, Size
from artsim.gui.widgets.panel import ScrollingPanel

Control = TypeVar("Control", bound=QWidget)


def size_on_screen(stage: Stage, view: str) -> Size:
    """For a panel that is shut, the least that it needs. A panel's is in units, apart from the zoom."""
    widget, zoom = VIEWS[view].widget(stage), 1 if view == "window" else stage.session.zoom
    if not widget.isVisible():
        return VIEWS[view].least
    return round(widget.width() / zoom), round(widget.height() / zoom)


def shot_of(stage: Stage, view: str, size: Size) -> Shot:
    return Shot(size, view, stage.session.theme, partial(_imitate, stage), size_on_screen(stage, view))


def live_widget(stage: Stage, view: str) -> QWidget | None:
    """A lecture or a demo, which takes the window's panels off the screen and which no twin would show."""
    if view != "window":
        return None
    lecture: QWidget | None = getattr(stage.window(), "lecture", None)
    if lecture and lecture.isVisible():
        return lecture
    return stage if stage.demo else None


def still_of(stage: Stage, view: str, size: Size) -> Shot:
    if not (live := live_widget(stage, view)):
        return shot_of(stage, view, size)
    stage.session.tell("")  # a message is no part of the picture
    return Shot(size, view, stage.session.theme, least=(live.width(), live.height()), live=live)


def _imitate(seen: Stage, twin: Stage) -> None:
    session = twin.session
    session.plot(seen.session.axes)
    session.pin(seen.session.pinned)
    session.show_territories(seen.session.shows_territories)
    session.hide_future(seen.session.hides_future, seen.session.is_asking)
    session.moved.emit()  # the controls catch up
    twin.player.set_speed(seen.player.speed)
    twin.drawer.open(type(seen.drawer.current) if seen.drawer.current else None)
    twin.toolbar.map.setChecked(seen.toolbar.map.isChecked())
    twin.weights.mode.buttons[seen.weights.mode.current].click()
    _copy_controls(seen.map, twin.map)
    if seen.drawer.current and twin.drawer.current:
        _copy_controls(seen.drawer.current, twin.drawer.current)

    twin.grab()  # plots and lists find their extent by being painted
    if seen.points and twin.points:
        twin.points.tools.buttons[seen.points.tools.current].click()
        twin.points.canvas.view.setRange(seen.points.canvas.view.viewRect(), padding=0)
    elif (row := seen.patterns.selection.row) is not None:
        twin.patterns.selection.select(row)
    else:
        twin.patterns.selection.sketch = seen.patterns.selection.sketch
        twin.patterns.selection.changed.emit()
    for parts in zip(_scrolling(seen), _scrolling(twin), strict=False):
        for theirs, ours in _pairs(*parts, ScrollingPanel):
            ours.bar.setMaximum(theirs.bar.maximum())
            ours.bar.setValue(theirs.bar.value())


def _scrolling(stage: Stage) -> list[QWidget]:
    return [each for each in (stage.patterns, stage.weights, stage.drawer.current) if each]


def _pairs(seen: QWidget, twin: QWidget, kind: type[Control]) -> Iterator[tuple[Control, Control]]:
    return zip(seen.findChildren(kind), twin.findChildren(kind), strict=False)


def _copy_controls(seen: QWidget, twin: QWidget) -> None:
    """By doing to each what the user did."""
    for chosen, chooser in _pairs(seen, twin, QComboBox):
        index = chooser.findText(chosen.currentText())  # a hidden panel's entries may be none, or out of date
        if index not in (-1, chooser.currentIndex()):
            chooser.setCurrentIndex(index)
            chooser.activated.emit(index)
    for number, box in _pairs(seen, twin, QSpinBox):
        box.setValue(number.value())
    for typed, field in _pairs(seen, twin, QLineEdit):
        if field.text() != typed.text() and not isinstance(field.parent(), QSpinBox):
            field.setText(typed.text())
            field.editingFinished.emit()
    for pressed, button in _pairs(seen, twin, QAbstractButton):
        if button.isChecked() != pressed.isChecked():
            button.click()
