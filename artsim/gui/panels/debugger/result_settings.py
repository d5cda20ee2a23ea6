"""The Test tab's settings: what is tested, with how much noise, and at which vigilances."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from artsim.analysis.noise import Damage, Noise
from artsim.analysis.recognition import Conditions, conditions_for
from artsim.core.errors import InputError
from artsim.core.numbers import vigilance_text
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row
from artsim.gui.widgets.dialogs import small_number_box
from artsim.gui.widgets.panel import tooltip
from artsim.sim.holdout import held_share, hold_out

_SEED = 1
_MOST_REPEATS = 9999
_COPIES = {Damage.FLIPPED: "Copies with flipped pixels", Damage.MISSING: "Copies with missing pixels"}


def conditions_of(session: Session) -> Conditions:
    return conditions_for(session.experiment, session.view.test_conditions)


def listed_numbers(text: str) -> tuple[float, ...]:
    """Ascending, each once. The commas of "0,5 0,7" are decimal; those of "5,10" separate."""
    words = re.split(r"[\s,;%]+", re.sub(r"(?<![\d.])0,(?=\d+(\s|;|,\s|$))", "0.", text))
    numbers = set()
    for word in filter(None, words):
        try:
            numbers.add(float(word))
        except ValueError:
            raise InputError(f"“{word}” is not a number. Type numbers with spaces between them.") from None
    return tuple(sorted(numbers))


def _list_field(name: str, explanation: str, placeholder: str) -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder, maxLength=200)
    field.setAccessibleName(name)
    field.setToolTip(tooltip(explanation))
    field.setMinimumWidth(60)
    field.returnPressed.connect(field.clearFocus, Qt.ConnectionType.QueuedConnection)
    return field


class Settings(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._noise = Noise()  # kept while rows are tested
        self.source = chooser(
            "What is tested", "Rows as they are, or damaged copies of the training patterns"
        )
        self.source.addItems(["", *_COPIES.values()])
        self.share = small_number_box("Share of the rows held out for testing", "Hold out ", 0, 90, " %")
        self.share.setSingleStep(5)
        self.share.setToolTip("These rows are only tested on, and never learned.")
        self.load = button("Test file…", "Test on the rows of another file")
        self.typed = button("Type rows", "Type test rows into the table", self._type_rows)
        self.percents = _list_field("Noise", "The percentages of pixels that are damaged", "5 10 20 25")
        self.repeats = small_number_box("Copies", "", 1, _MOST_REPEATS, " of each")
        self.repeats.setToolTip("How many copies of each pattern are tested at each percentage")
        self.vigilances = _list_field(
            "Vigilances", "The network is trained afresh at each of these", "several, such as 0.5 0.7 0.9"
        )
        for box in (self.share, self.repeats):
            box.setKeyboardTracking(False)
            box.setMinimumWidth(0)
            box.setObjectName("")  # as high as its neighbours
            box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._noise_label = label("Noise %", "remark")
        self._vigilance_label = label("Vigilance", "remark")
        what = row(self.source, self.repeats, self.load, self.typed, STRETCH, spacing=6)
        levels = row(
            self.share, self._noise_label, self.percents, self._vigilance_label, self.vigilances, spacing=6
        )
        self.setLayout(column(what, levels, spacing=6))

        self.source.activated.connect(self._choose_source)
        self.share.valueChanged.connect(self._hold_out)
        self.repeats.valueChanged.connect(
            lambda count: self._change_noise(lambda old: replace(old, repeats=count))
        )
        self.percents.editingFinished.connect(self._take_percents)
        self.vigilances.editingFinished.connect(self._take_vigilances)
        session.edited.connect(self._refresh)
        session.watch(self, ("test_conditions",), self._refresh)
        self._refresh()

    def _change(self, change: Callable[[Conditions], Conditions]) -> None:
        old = conditions_of(self._session)
        try:
            new = change(old)
        except InputError as error:
            self._session.show_error(str(error))
            return
        if new != old:
            self._session.tell("")
            self._session.change_view(test_conditions=new, test_outcome=None)
        self._refresh()

    def _change_noise(self, change: Callable[[Noise], Noise]) -> None:
        self._change(lambda old: replace(old, noise=old.noise and change(old.noise)))

    def _choose_source(self, index: int) -> None:
        noise = replace(self._noise, damage=list(_COPIES)[index - 1]) if index else None
        self._change(lambda old: replace(old, noise=noise))

    def test_rows(self) -> None:
        self._choose_source(0)

    def _take_percents(self) -> None:
        text = self.percents.text()
        self._change_noise(lambda old: replace(old, percents=listed_numbers(text) or Noise.percents))

    def _take_vigilances(self) -> None:
        self._change(lambda old: replace(old, vigilances=listed_numbers(self.vigilances.text())))

    def _hold_out(self, percent: int) -> None:
        self._session.edit("Hold Out Rows", partial(hold_out, share=percent / 100, seed=_SEED))

    def _type_rows(self) -> None:
        self._session.change_view(data_mode="Table", table_part="Test")

    def _refresh(self) -> None:
        experiment = self._session.experiment
        conditions = conditions_of(self._session)
        noise = conditions.noise
        self._noise = noise or self._noise
        self.source.setItemText(0, "Test rows" if experiment.test else "Training rows")
        self.source.setCurrentIndex(1 + list(_COPIES).index(noise.damage) if noise else 0)
        self.source.setVisible(experiment.data.is_patterns)
        for each in (self.share, self.load, self.typed):
            each.setVisible(not noise)
        for part in (self._noise_label, self.percents, self.repeats):
            part.setVisible(bool(noise))
        with QSignalBlocker(self.share), QSignalBlocker(self.repeats):
            self.share.setValue(round(100 * held_share(experiment)))
            self.repeats.setValue(self._noise.repeats)
        self.percents.setText("  ".join(f"{percent:g}" for percent in self._noise.percents))
        self.vigilances.setText("  ".join(map(vigilance_text, conditions.vigilances)))
        self.vigilances.setCursorPosition(0)
