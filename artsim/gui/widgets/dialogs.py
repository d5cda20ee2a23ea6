"""Small forms that ask for a few numbers."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from artsim.core.limits import MAX_ROWS
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row, zoom_of
from artsim.sim.dataset import Dataset
from artsim.sim.generators import SHAPES, generate

LARGEST_GRID = 64
# Points and spread in percent. With these, the gaps along a shape are narrower than those between shapes.
_USUAL = {"Blobs": (200, 3), "Rings": (500, 2), "Moons": (500, 2), "Spirals": (600, 1)}


def number_box(value: int, low: int, high: int, suffix: str = "") -> QSpinBox:
    return QSpinBox(minimum=low, maximum=high, value=value, suffix=suffix)


def small_number_box(name: str, prefix: str, low: int, high: int, suffix: str = "") -> QSpinBox:
    """A compact spin box for a panel. Enter releases the focus."""
    box = QSpinBox(minimum=low, maximum=high, prefix=prefix, suffix=suffix)
    box.setObjectName("small")
    box.setAccessibleName(name)
    box.setMinimumWidth(104)  # in a narrow column it shrinks before its neighbours do
    box.lineEdit().returnPressed.connect(box.clearFocus, Qt.ConnectionType.QueuedConnection)
    return box


class FormDialog(QDialog):
    def __init__(
        self, parent: QWidget, title: str, fields: Mapping[str, QWidget], verb: str, remark: str = ""
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fields = fields
        form = QFormLayout(horizontalSpacing=24)
        for name, field in fields.items():
            form.addRow(name, field)
        self.confirm = button(verb, "", self.accept, "primary")
        self.confirm.setDefault(True)
        buttons = row(STRETCH, button("Cancel", "", self.reject), self.confirm)
        self.setLayout(
            column(form, label(remark, "remark", wrap=True), buttons, spacing=12, margins=(20, 16, 20, 16))
        )
        self.setMinimumWidth(round(340 * zoom_of(self)))


def ask_grid(
    parent: QWidget, title: str, remark: str, shape: tuple[int, int], then: Callable[[tuple[int, int]], None]
) -> None:
    height, width = (number_box(side, 1, LARGEST_GRID) for side in shape)
    dialog = FormDialog(parent, title, {"Width": width, "Height": height}, title.split()[0], remark)
    dialog.accepted.connect(lambda: then((height.value(), width.value())))
    dialog.open()


def ask_points(parent: QWidget, then: Callable[[Dataset], None]) -> None:
    shape = chooser("Shape")
    shape.addItems([name.capitalize() for name in SHAPES])
    count = number_box(200, 1, MAX_ROWS)
    groups = number_box(4, 1, 100)
    spread = number_box(3, 0, 25, " %")
    seed = number_box(1, 0, 999_999)

    def follow_shape(name: str) -> None:
        groups.setValue(4 if name == "Blobs" else 2)
        points, percent = _USUAL.get(name, (200, 2))
        if count.value() in {usual for usual, _ in _USUAL.values()}:  # the user's own number stays
            count.setValue(points)
        spread.setValue(percent)
        for box in (groups, spread):
            box.setEnabled(SHAPES[name.lower()] is not None)

    shape.currentTextChanged.connect(follow_shape)
    fields = {"Shape": shape, "Points": count, "Groups": groups, "Spread": spread, "Seed": seed}
    dialog = FormDialog(parent, "Generate Points", fields, "Generate", "The same seed gives the same points.")
    dialog.accepted.connect(
        lambda: then(
            generate(
                shape.currentText().lower(), count.value(), seed.value(), groups.value(), spread.value() / 100
            )
        )
    )
    dialog.open()
