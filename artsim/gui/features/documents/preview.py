"""A file's own lines beside what was made of them, with the means to read it otherwise."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QSizePolicy, QWidget

from artsim.core.progress import Progress
from artsim.files.reading import Attempt, Choices, Option, ReadError
from artsim.gui.features.documents.preview_columns import ColumnTable
from artsim.gui.features.documents.preview_lines import RawLines
from artsim.gui.features.documents.preview_options import TITLES, FileOptions
from artsim.gui.features.documents.preview_sample import Sample
from artsim.gui.features.documents.preview_shape import ShapeOptions
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.theme import Theme
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.controls import STRETCH, button, column, label, resize_with_text, row, zoom_of
from artsim.sim.dataset import Dataset

Reader = Callable[[Choices, Attempt | None, Progress], Attempt]  # given the last attempt too

_REMEDIES = {
    Option.SKIP: "If the data starts further down, click its first line.",
    Option.GRID: "If patterns run on, set their size under “Grid”.",
    Option.TRANSPOSE: f"If each column is a sample, tick “{TITLES[Option.TRANSPOSE]}”.",
    **{each: f"Set “{TITLES[each]}” below." for each in (Option.ENCODING, Option.DECIMAL, Option.INK)},
}
_NARROWEST = 980
_WIDEST = 1300
_HEIGHT = 520
_LINES_WIDTH = 280
_SAMPLE_WIDTH = 200
_MARGINS = 72
_WAIT_SECONDS = 0.03  # so that a small file is shown without "Reading…" in between


class Preview(QDialog):
    """A test file's roles, grid and scale are the training file's, so it has no controls for them."""

    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        worker: Worker,
        title: str,
        attempt: Attempt,
        read: Reader,
        then: Callable[[Attempt], object],
        is_test_file: bool = False,
    ) -> None:
        super().__init__(parent)
        self._worker = worker
        self._read = read
        self._attempt = attempt
        self._choices = attempt.choices
        self._is_test_file = is_test_file
        self.setWindowTitle(f"Open {title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        self.summary = label(style="title", wrap=True)
        self.details = label(style="remark", wrap=True)
        self.problem = label(wrap=True)
        self.leave_out = button("Leave it out", "Ignore each column that has such a cell.", self._leave_out)
        self.lines = RawLines(theme)
        self.table = ColumnTable(theme, is_editable=not is_test_file)
        self.options = FileOptions()
        self.shape = ShapeOptions()
        self._sample = Sample(theme, Dataset.of([[0]]))
        self._nothing = label("Nothing yet. Say below how the file is written.", "remark", wrap=True)
        self._hint = label(style="fine")
        self.confirm = button("Open", "", self.accept, "primary")
        self.confirm.setDefault(True)
        self._lay_out(theme)

        self.options.chosen.connect(self._choose)
        self.shape.chosen.connect(self._choose)
        self.lines.skip_chosen.connect(lambda count: self.options.skip.setValue(count))
        self.table.roles_chosen.connect(lambda roles: self._choose({"roles": roles}))
        worker.reported.connect(self._report)  # a method, which Qt disconnects when this dialog is gone
        self.finished.connect(worker.cancel)
        self.accepted.connect(lambda: then(self._attempt))
        self._show(attempt)
        # As many columns as the screen allows are in view, since one with a wrong role spoils the run.
        beside = _SAMPLE_WIDTH + _MARGINS + _LINES_WIDTH * bool(attempt.outline.lines)
        resize_with_text(
            self, clamp(self.table.wanted_width / zoom_of(self) + beside, _NARROWEST, _WIDEST), _HEIGHT
        )
        option = attempt.error and attempt.error.option
        (self.options.controls.get(option, self.confirm) if option else self.confirm).setFocus()

    def _lay_out(self, theme: Theme) -> None:
        zoom = zoom_of(self)
        self._heading = QWidget()
        self._banner = QFrame()
        self._file = QWidget()
        self._heading.setLayout(column(self.summary, self.details, STRETCH, spacing=3))
        self._banner.setObjectName("banner")
        self._banner.setStyleSheet(f"#banner {{ background: {theme.reset_tint.name()}; border-radius: 8px }}")
        self.problem.setStyleSheet(f"color: {theme.reset.name()}")
        self._banner.setLayout(row(self.problem, self.leave_out, margins=(14, 6, 10, 6), grow=self.problem))
        for top in (self._heading, self._banner):
            top.setMinimumHeight(round(42 * zoom))
        for view in (self.lines, self.table):
            view.setStyleSheet("QAbstractScrollArea::corner { border: none }")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._nothing.setStyleSheet(f"background: {theme.panel.name()}; border-radius: 8px")
        self._sample.setMinimumSize(round(_SAMPLE_WIDTH * zoom), 120)
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._file.setLayout(column(label("In the file", "strong"), self.lines, spacing=6, grow=self.lines))
        self._views = row(self.table, self._sample, self._nothing, spacing=12)
        caption = row(label("As artsim reads it", "strong"), self._hint, grow=self._hint)
        self._panes = row(self._file, column(caption, self._views, spacing=6, grow=self._views), spacing=20)
        buttons = row(self.shape, STRETCH, button("Cancel", "", self.reject), self.confirm)
        parts = self._heading, self._banner, self._panes, self.options, buttons
        self.setLayout(column(*parts, spacing=12, margins=(20, 16, 20, 16), grow=self._panes))
        self.shape.setVisible(not self._is_test_file)

    def _report(self, share: float) -> None:
        self._hint.setText(f"Reading… {share:.0%}")

    def _leave_out(self) -> None:
        self._choose({"skips_bad_columns": True})

    def _choose(self, changes: Mapping[str, Any]) -> None:
        choices = replace(self._choices, **changes)
        # Roles go by position, and these change which columns there are.
        if changes.keys() & {"skip", "part", "ink", "transpose"}:
            choices = replace(choices, roles={}, label=None, columns=None)
        self._choices = choices
        self.confirm.setEnabled(False)
        self._hint.setText("Reading…")
        self._worker.cancel()
        self._worker.submit(
            partial(self._read, choices, self._attempt), self._show, wait_seconds=_WAIT_SECONDS
        )

    def _show(self, attempt: Attempt) -> None:
        self._attempt = attempt
        reading = attempt.reading
        self._heading.setVisible(reading is not None)
        self._banner.setVisible(attempt.error is not None)
        if attempt.error:
            self._show_error(attempt.error)
        if reading:
            self.summary.setText(reading.decisions[0])
            details = "; ".join([*reading.decisions[1:], reading.scaling])
            self.details.setText(f"{details[0].upper()}{details[1:]}.")
            self._sample.data = reading.dataset
            self._sample.update()
        self.lines.show_attempt(attempt)
        self.table.show_columns(attempt.columns)
        self.options.show_attempt(attempt)
        self.shape.show_attempt(attempt)
        self._share_room(attempt)
        has_roles = attempt.columns and not self._is_test_file
        self._hint.setText("Click a column to change its role." if has_roles else "")
        self.confirm.setEnabled(reading is not None)

    def _show_error(self, error: ReadError) -> None:
        remedy = _REMEDIES.get(error.option, "") if error.option else ""
        self.problem.setText(f"{error.cause} {remedy}".strip())
        self.leave_out.setVisible(error.is_bad_cell and not self._is_test_file)

    def _share_room(self, attempt: Attempt) -> None:
        """A narrow table leaves the rest to the picture, and a wide one takes what it can."""
        self._file.setVisible(bool(attempt.outline.lines))
        self.table.setVisible(bool(attempt.columns))
        self._sample.setVisible(attempt.reading is not None)
        self._nothing.setVisible(not attempt.reading and not attempt.columns)
        is_pictures = attempt.reading and attempt.reading.dataset.is_patterns
        self.table.setMaximumWidth(self.table.wanted_width if attempt.reading else 1 << 20)
        self._views.setStretch(0, 3 if is_pictures else 100)
        self._views.setStretch(1, 2)
        self._panes.setStretch(0, 3 if attempt.reading else 10)
        self._panes.setStretch(1, 10)
