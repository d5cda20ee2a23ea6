"""The table with what goes around it: a caption, the bar that scrolls the features, and the footer."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QScrollBar, QSizePolicy, QWidget

from artsim.analysis.categories.overview import Overview
from artsim.analysis.categories.ranges import Shape
from artsim.gui.panels.categories.footer import Footer, footer_height
from artsim.gui.panels.categories.table import CategoryTable
from artsim.gui.state.session import Session
from artsim.gui.widgets.bindings import bind
from artsim.gui.widgets.controls import column, label
from artsim.gui.widgets.error_guard import ErrorGuarded

_CAPTIONS = {Shape.BOX: "", Shape.BELL: "mean ± 1 σ", Shape.OTHER: "members' range and median"}
_CAPTION = 18
_BAR = 10
_ROOM_FOR_FOOTER = 190


class TableView(ErrorGuarded, QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._overview: Overview | None = None
        self.caption = label(style="fine")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.table = CategoryTable(session)
        self.sideways = QScrollBar(Qt.Orientation.Horizontal)
        self.sideways.setAccessibleName("Scroll the features")
        self.footer = Footer(session, self.table)
        self.setLayout(layout := column(self.caption, self.table, self.footer, spacing=0))
        layout.insertWidget(2, self.sideways)
        layout.setStretchFactor(self.table, 1000)
        layout.addStretch(1)
        bind(session, "first_feature", self.sideways, self.sideways.valueChanged, self.sideways.setValue)
        self.table.arranged.connect(self._follow_table)

    def show_overview(self, overview: Overview) -> None:
        self._overview = overview
        zoom = self._session.zoom
        height = self.height() / zoom
        footer = footer_height(overview) if height >= _ROOM_FOR_FOOTER else 0
        self.footer.setFixedHeight(round(footer * zoom))
        self.caption.setFixedHeight(round(_CAPTION * zoom))
        may_have_caption = (
            overview.categories.ranges.shape is not Shape.BOX or overview.frame.data.features > 4
        )
        height -= footer + may_have_caption * (_CAPTION + _BAR / zoom)
        self.table.show_overview(overview, QRectF(0, 0, self.width() / zoom, height))

    def _follow_table(self) -> None:
        assert self._overview
        columns = self.table.columns
        ranges = self._overview.categories.ranges
        parts = [_CAPTIONS[ranges.shape]]
        if ranges.shape is Shape.BOX and not ranges.is_box.all():
            parts = ["members' range where a box is still forming"]
        if columns.last_start:
            features = self._overview.frame.data.features
            start = min(self._session.view.first_feature, columns.last_start)
            shown = f"features {start + 1}–{start + columns.features}" if start else str(columns.features)
            parts.append(f"{shown} of {features:,}{'' if start else ' features'}, best separating first")
        self.caption.setText("  ·  ".join(filter(None, parts)))
        self.caption.setVisible(bool(self.caption.text()))
        self.sideways.blockSignals(True)
        self.sideways.setRange(0, columns.last_start)
        self.sideways.setPageStep(columns.features)
        self.sideways.setValue(self._session.view.first_feature)
        self.sideways.blockSignals(False)
        self.sideways.setVisible(bool(columns.last_start) and not self._session.view.is_figure)

    def resizeEvent(self, event: object) -> None:
        if self._overview:
            self.show_overview(self._overview)

    def showEvent(self, event: object) -> None:
        self.resizeEvent(event)
