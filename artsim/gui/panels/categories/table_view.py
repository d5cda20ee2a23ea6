"""The table with what goes around it: a caption, the bar that scrolls the features, and the footer."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QMenu, QScrollBar, QSizePolicy, QWidget

from artsim.analysis.categories.overview import Overview
from artsim.analysis.categories.ranges import Shape
from artsim.gui.panels.categories.footer import Footer, footer_height
from artsim.gui.panels.categories.table import CategoryTable
from artsim.gui.panels.context import PanelContext
from artsim.gui.widgets.bindings import bind
from artsim.gui.widgets.controls import button, column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded

_CAPTIONS = {Shape.BOX: "", Shape.BELL: "mean ± 1 σ", Shape.OTHER: "members' range and median"}
_CAPTION = 18
_BAR = 10
_ROOM_FOR_FOOTER = 190


class TableView(ErrorGuarded, QWidget):
    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self._session = session = context.session
        self._sources = context.sources
        self._has_controls = not (context.in_lecture or session.view.is_figure)
        self._overview: Overview | None = None
        self.caption = label(style="fine")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.leave_out = button(
            "Leave out a column…", "Group the rows again without one column", self._offer_columns, "link"
        )
        self.columns_menu = QMenu(self)
        self.table = CategoryTable(session)
        self.sideways = QScrollBar(Qt.Orientation.Horizontal)
        self.sideways.setAccessibleName("Scroll the features")
        self.footer = Footer(session, self.table)
        top = row(self.caption, self.leave_out, spacing=0, grow=self.caption)
        self.setLayout(layout := column(top, self.table, self.footer, spacing=0))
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
        can_leave_out = self._has_controls and bool(self._sources.input_columns)
        self.leave_out.setVisible(can_leave_out)
        may_have_caption = can_leave_out or (
            overview.categories.ranges.shape is not Shape.BOX or overview.frame.data.features > 4
        )
        height -= footer + may_have_caption * (_CAPTION + _BAR / zoom)
        self.table.show_overview(overview, QRectF(0, 0, self.width() / zoom, height))

    def _offer_columns(self) -> None:
        self._sources.fill_features(self.columns_menu)
        self.columns_menu.popup(self.leave_out.mapToGlobal(self.leave_out.rect().bottomLeft()))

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
        self.caption.setVisible(bool(self.caption.text()) or not self.leave_out.isHidden())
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
