"""Qt's widgets as artsim uses them."""

from collections.abc import Callable, Mapping
from functools import cache

from PySide6.QtCore import QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from artsim.files.resources import resource
from artsim.gui.widgets.panel import tooltip
from artsim.gui.widgets.screen_room import room_on

TEXT_SIZE = 13  # of controls, as in resources/style.qss
STRETCH = None
Item = QWidget | QLayout | int | None  # a number is a space, and STRETCH takes what is left


def _fill(
    layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: tuple[int, ...], grow: object
) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if isinstance(item, QWidget):
            layout.addWidget(item, item is grow)
        elif isinstance(item, QLayout):
            layout.addLayout(item, item is grow)
        elif item is STRETCH:
            layout.addStretch(1)
        else:
            layout.addSpacing(item)


def row(
    *items: Item, spacing: int = 8, margins: tuple[int, ...] = (0, 0, 0, 0), grow: Item = None
) -> QHBoxLayout:
    _fill(layout := QHBoxLayout(), items, spacing, margins, grow)
    return layout


def column(
    *items: Item, spacing: int = 8, margins: tuple[int, ...] = (0, 0, 0, 0), grow: Item = None
) -> QVBoxLayout:
    _fill(layout := QVBoxLayout(), items, spacing, margins, grow)
    return layout


def label(text: str = "", style: str = "", explanation: str = "", wrap: bool = False) -> QLabel:
    """Always plain text. The styles are in resources/style.qss."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setObjectName(style)
    widget.setToolTip(tooltip(explanation))
    return widget


def button(
    text: str, explanation: str, action: Callable[[], object] | None = None, style: str = ""
) -> QPushButton:
    """A button that takes the focus by Tab but not by a click. Enter presses it."""
    widget = QPushButton(text, autoDefault=True)
    widget.setObjectName(style)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setToolTip(tooltip(explanation))
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def chooser(name: str, explanation: str = "") -> QComboBox:
    widget = QComboBox(maxVisibleItems=20)
    widget.setAccessibleName(name)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setToolTip(tooltip(explanation))
    return widget


def rule(vertical: bool = False) -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    (line.setFixedWidth if vertical else line.setFixedHeight)(1)
    return line


@cache
def _icon(name: str, rgba: int) -> QIcon:
    pixmap = QIcon(str(resource(f"icons/{name}.svg"))).pixmap(QSize(64, 64))
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor.fromRgba(rgba))
    return QIcon(pixmap)


def set_icon(widget: QPushButton, name: str, colour: QColor) -> None:
    icon = _icon(name, colour.rgba())
    if icon.cacheKey() != widget.icon().cacheKey():  # setting it has the whole window laid out
        widget.setIcon(icon)
    widget.setProperty("icon_name", name)  # by which an export draws it as a vector


def zoom_of(widget: QWidget) -> float:
    """How much the window has enlarged the text in it."""
    widget.ensurePolished()
    return widget.font().pixelSize() / TEXT_SIZE


def resize_with_text(dialog: QWidget, width: float, height: float) -> None:
    """Resize a dialog in proportion to the zoom, but no larger than the screen."""
    wanted = (QSizeF(width, height) * zoom_of(dialog)).toSize()
    dialog.resize(wanted.boundedTo(room_on(dialog.screen())))


def menu_text(text: str) -> str:
    """Escape &, which marks a shortcut in buttons and menus."""
    return text.replace("&", "&&")


class Segments(QFrame):
    """A few choices side by side, one of them on."""

    chosen = Signal(str)

    def __init__(self, explanations: Mapping[str, str]) -> None:
        super().__init__()
        self.setObjectName("segments")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons = {text: button(text, explanation) for text, explanation in explanations.items()}
        self._group = QButtonGroup(self)
        for each in self.buttons.values():
            each.setCheckable(True)
            self._group.addButton(each)
        self._group.buttons()[0].setChecked(True)
        self._group.buttonClicked.connect(lambda each: self.chosen.emit(each.text()))
        self.setLayout(row(*self.buttons.values(), spacing=0, margins=(2, 2, 2, 2)))

    @property
    def current(self) -> str:
        return next(text for text, each in self.buttons.items() if each.isChecked())
