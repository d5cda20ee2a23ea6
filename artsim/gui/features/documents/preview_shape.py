"""The preview's controls for the grid, grey levels and scaling."""

import math

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from artsim.core.limits import MAX_FEATURES
from artsim.files.reading import Attempt, Option
from artsim.gui.features.documents.preview_options import filled_chooser
from artsim.gui.widgets.controls import label, row
from artsim.gui.widgets.dialogs import number_box

_SCALINGS = {"auto": "Automatic", "column": "Each column", "shared": "The same for all", "none": "None"}


def _squarest(features: int) -> tuple[int, int]:
    """The grid nearest to a square that has a cell for every feature, and no more."""
    width = next(w for w in range(math.isqrt(features), 0, -1) if features % w == 0)
    return (features // width, width) if width > 1 else (1, features)


class ShapeOptions(QWidget):
    chosen = Signal(object)  # new values for fields of `Choices`

    def __init__(self) -> None:
        super().__init__()
        self._row_length: int | None = None  # where the file's rows have no grid of their own
        self.as_grid = QCheckBox("Grid")
        self.grey = QCheckBox("Keep grey levels")
        self.high = number_box(1, 1, MAX_FEATURES, " high")
        self.wide = number_box(1, 1, MAX_FEATURES, " wide")
        self.scaling = filled_chooser(
            "Scaling",
            "How values are brought between 0 and 1. Automatic leaves those that already are.",
            _SCALINGS,
        )
        scaling = row(label("Scaling", "remark"), self.scaling, spacing=6)
        self.setLayout(
            row(row(self.as_grid, self.high, self.wide, spacing=6), self.grey, scaling, spacing=18)
        )

        self.as_grid.clicked.connect(self._choose_grid)
        self.high.valueChanged.connect(lambda height: self._reshape(height, self.wide))
        self.wide.valueChanged.connect(lambda width: self._reshape(width, self.high))
        self.grey.clicked.connect(lambda is_on: self.chosen.emit({"grey": is_on}))
        self.scaling.activated.connect(lambda: self.chosen.emit({"scaling": self.scaling.currentData()}))

    def show_attempt(self, attempt: Attempt) -> None:
        choices = attempt.choices
        reading = attempt.reading
        found = reading.dataset.grid if reading else None
        if not choices.grid:
            self._row_length = reading.dataset.features if reading and not found else None
        elif reading and reading.columns:
            self._row_length = reading.dataset.features
        self.as_grid.setChecked(bool(choices.grid or found))
        self.as_grid.setEnabled(bool(choices.grid or not found))
        # Until a grid is chosen, the suggestion follows the columns that are left.
        grid = choices.grid or found or (_squarest(self._row_length) if self._row_length else (7, 5))
        for box, side in zip((self.high, self.wide), grid, strict=True):
            box.setEnabled(self.as_grid.isChecked())
            if box.value() != side:
                with QSignalBlocker(box):
                    box.setValue(side)
        self.grey.setVisible(Option.GREY in attempt.outline.options)
        self.grey.setChecked(bool(reading.layout.grey if reading else choices.grey))
        self.scaling.setCurrentIndex(self.scaling.findData(choices.scaling))

    def _reshape(self, side: int, other: QSpinBox) -> None:
        """The other side follows. But a grid as wide as a row may be of any height: it takes several rows."""
        length = self._row_length
        if length and length % side == 0 and not (other is self.wide and other.value() == length):
            with QSignalBlocker(other):
                other.setValue(length // side)
        self._choose_grid()

    def _choose_grid(self) -> None:
        self.chosen.emit(
            {"grid": (self.high.value(), self.wide.value()) if self.as_grid.isChecked() else None}
        )
