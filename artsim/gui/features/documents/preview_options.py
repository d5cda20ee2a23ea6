"""The preview's controls for how a file is written."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from artsim.core.limits import MAX_ROWS
from artsim.files.reading import Attempt, Option, Role
from artsim.gui.widgets.controls import STRETCH, chooser, label, row
from artsim.gui.widgets.dialogs import number_box
from artsim.gui.widgets.panel import tooltip

TITLES = {
    Option.PART: "Part",
    Option.SKIP: "Skip lines",
    Option.ENCODING: "Encoding",
    Option.DECIMAL: "Decimal mark",
    Option.INK: "Ink marks",
    Option.TRANSPOSE: "Samples are columns",
}
_ENCODINGS = {
    None: "Automatic",
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "windows-1252": "Western (1252)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "windows-1256": "Arabic (1256)",
    "windows-1257": "Baltic (1257)",
    "windows-1250": "Central European (1250)",
    "gb18030": "Chinese (GBK)",
    "cp950": "Chinese (Big5)",
    "windows-1251": "Cyrillic (1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "windows-1253": "Greek (1253)",
    "windows-1255": "Hebrew (1255)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (949)",
    "cp874": "Thai (874)",
    "windows-1254": "Turkish (1254)",
    "windows-1258": "Vietnamese (1258)",
}
_DECIMAL_MARKS = {None: "Automatic", ".": "Point: 1.5", ",": "Comma: 1,5"}
_MOST_PARTS = 500


def filled_chooser(name: str, explanation: str, titles: Mapping[Any, str]) -> QComboBox:
    box = chooser(name, explanation)
    for value, title in titles.items():
        box.addItem(title, value)
    return box


class FileOptions(QWidget):
    """Only those that apply to the file are shown."""

    chosen = Signal(object)  # new values for fields of `Choices`

    def __init__(self) -> None:
        super().__init__()
        self.part = chooser(TITLES[Option.PART], "The sheet or variable to read.")
        self.skip = number_box(-1, -1, MAX_ROWS)
        self.skip.setSpecialValueText("Auto")
        self.skip.setToolTip(
            tooltip("So many lines at the top are no data. A click on a line sets this too.")
        )
        self.encoding = filled_chooser(
            TITLES[Option.ENCODING], "Change it if letters look wrong.", _ENCODINGS
        )
        self.decimal = filled_chooser(
            TITLES[Option.DECIMAL], "The other mark groups thousands.", _DECIMAL_MARKS
        )
        self.ink = QLineEdit(placeholderText="Auto", maxLength=40)
        self.ink.setToolTip(tooltip("The characters of a bitmap that are 1. All others are paper."))
        self.transpose = QCheckBox(TITLES[Option.TRANSPOSE])
        for box in (self.part, self.encoding):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.part.setMinimumContentsLength(16)
        self.encoding.setMinimumContentsLength(11)
        self.controls: dict[Option, QWidget] = {
            Option.PART: self.part,
            Option.SKIP: self.skip,
            Option.ENCODING: self.encoding,
            Option.INK: self.ink,  # before those that it hides, so that it stays in place
            Option.DECIMAL: self.decimal,
            Option.TRANSPOSE: self.transpose,
        }
        self._fields = {option: self._field(option) for option in self.controls}
        self.setLayout(row(*self._fields.values(), STRETCH, spacing=18))

        self.part.activated.connect(lambda: self.chosen.emit({"part": self.part.currentText()}))
        self.skip.valueChanged.connect(lambda count: self.chosen.emit({"skip": None if count < 0 else count}))
        self.encoding.activated.connect(lambda: self.chosen.emit({"encoding": self.encoding.currentData()}))
        self.decimal.activated.connect(lambda: self.chosen.emit({"decimal": self.decimal.currentData()}))
        self.ink.textEdited.connect(lambda marks: self.chosen.emit({"ink": marks or None}))
        self.transpose.clicked.connect(lambda is_on: self.chosen.emit({"transpose": is_on}))

    def _field(self, option: Option) -> QWidget:
        control = self.controls[option]
        control.setAccessibleName(TITLES[option])
        control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if isinstance(control, QCheckBox):
            return control
        field = QWidget()
        field.setLayout(row(label(TITLES[option], "remark"), control, spacing=6))
        return field

    def show_attempt(self, attempt: Attempt) -> None:
        choices = attempt.choices
        outline = attempt.outline
        shown = outline.options | choices.given_options
        if len(outline.parts) < 2:
            shown -= {Option.PART}
        if not choices.ink and sum(Role.FEATURE in each.possible_roles for each in attempt.columns[:50]) > 1:
            shown -= {Option.INK}  # a table of numbers is no drawing
        for option, field in self._fields.items():
            field.setVisible(option in shown)
        self.setVisible(bool(shown & set(self._fields)))

        if outline.parts:
            self.part.clear()
            self.part.addItems(outline.parts[:_MOST_PARTS])
            self.part.setCurrentText(outline.part)
        with QSignalBlocker(self.skip):
            if not self.skip.hasFocus():
                self.skip.setValue(-1 if choices.skip is None else choices.skip)
        if choices.encoding not in _ENCODINGS and self.encoding.findData(choices.encoding) < 0:
            self.encoding.addItem(choices.encoding or "", choices.encoding)
        for box, value in ((self.encoding, choices.encoding), (self.decimal, choices.decimal)):
            box.setCurrentIndex(box.findData(value) if value else 0)
        if self.ink.text() != (choices.ink or ""):
            self.ink.setText(choices.ink or "")
        self.transpose.setChecked(choices.transpose)
        letter = self.fontMetrics().horizontalAdvance("0")
        self.encoding.view().setMinimumWidth(26 * letter)
        self.skip.setFixedWidth(10 * letter)
        self.ink.setFixedWidth(9 * letter)
