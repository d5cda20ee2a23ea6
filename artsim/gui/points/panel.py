"""The left column for points: tools, canvas, the choice of axes and a legend."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu, QSizePolicy, QWidget

from artsim.core.choosing import NO_CLASS
from artsim.core.numbers import subscript
from artsim.gui import glossary
from artsim.gui.controls.class_chooser import ClassChooser
from artsim.gui.controls.menus import add
from artsim.gui.controls.source_button import SourceButton
from artsim.gui.controls.widgets import STRETCH, Segments, chooser, column, label, row
from artsim.gui.documents.sources import Sources
from artsim.gui.drawing.panel import Panel, tooltip
from artsim.gui.drawing.pen import Pen, square
from artsim.gui.drawing.scene import Scene
from artsim.gui.player import Player
from artsim.gui.points.canvas import Canvas, Tool
from artsim.gui.points.markers import paint_marker
from artsim.gui.points.plane import plots_target
from artsim.gui.points.shapes import last_reset, region_of
from artsim.gui.session import Session
from artsim.sim.run import UNSEEN

_TOOLS = {
    Tool.ADD: ("A", "Click to add a point. Drag one to move it; click it to see its search"),
    Tool.SPRAY: ("S", "Hold the button to scatter points"),
    Tool.ERASE: ("E", "Brush points out"),
    Tool.TAG: ("T", "Brush over points to give them the chosen class"),
    Tool.PRESENT: ("P", "Click a place: the network, as it stands, searches and learns it"),
    Tool.PROBE: ("B", "Click a place: the network searches, and learns nothing"),
}


class Legend(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Legend", height=58)
        self.hint = ""

    def paint(self, pen: Pen, scene: Scene) -> None:
        frame, theme, right = scene.frame, pen.theme, self.area.right()
        pen.circle(8, 10, 6, None, theme.ink, 1.6)
        pen.circle(8, 10, 2.2, theme.ink)
        x = pen.text(20, 10, "current point", colour=theme.muted) + 18
        is_taught = frame.model.is_supervised()
        paint_marker(pen, x, 10, NO_CLASS if is_taught else UNSEEN, 3.6)
        x = pen.text(x + 9, 10, "no class" if is_taught else "not presented yet", colour=theme.muted) + 20
        if outlines := frame.model.outlines(frame.network.weights[:, :0], scene.axes):
            pen.box(square(x, 10, 12), None, theme.ink, dash=True)
            pen.text(x + 12, 10, f"{outlines.noun} after learning", colour=theme.muted, room=right - x - 12)

        lines: list[tuple[bool | None, str, str]] = []
        if (
            frame.expects
            and frame.passed is not False
            and (region := region_of(frame, frame.active, scene.axes))
        ):
            lines.append((frame.passed, f"Category {(frame.active or 0) + 1} accepts", region.accepts))
        if (j := last_reset(frame)) is not None and (region := region_of(frame, j, scene.axes)):
            is_wrong = frame.presentation and j in frame.presentation.search.wrong
            lines.append(
                (
                    False,
                    f"Category {j + 1} was reset:",
                    "it has the wrong class" if is_wrong else region.refusal,
                )
            )
        for y, (passed, lead, rest) in zip((30, 49), lines, strict=False):
            colour = theme.verdict(passed)
            pen.box(QRectF(1, y - 7, 14, 14), theme.tint(passed), colour, 5, dash=passed is False)
            if passed is not None:
                pen.sign(8, y, 5.5, passed)
            x = pen.text(20, y, lead, 12, colour, bold=True) + 4
            pen.text(x, y, rest, colour=theme.muted, room=right - x)
        if (marks := self.session.marks) and len(lines) < 2:
            pen.circle(8, 49, 6, None, theme.ink, 1.2)
            pen.text(20, 49, marks.meaning, colour=theme.muted, room=right - 20)
        if not lines:
            pen.text(1, 30, f"{self.hint}.", colour=theme.muted, room=right)
            pen.text(
                1,
                49,
                "Wheel zooms, right-drag pans, double-click fits." * (not marks),
                colour=theme.muted,
                room=right,
            )


class PointsPanel(QWidget):
    def __init__(self, session: Session, player: Player, sources: Sources) -> None:
        super().__init__()
        self._session = session
        self.canvas, self._legend = Canvas(session, player), Legend(session)
        self._source = SourceButton(session, sources, 124)
        self.tools = Segments({tool: f"{hint} ({key})" for tool, (key, hint) in _TOOLS.items()})
        self.tools.chosen.connect(self._choose_tool)
        self._plotted, self.classes = label(style="remark"), ClassChooser(session)
        self.classes.chosen.connect(partial(setattr, self.canvas, "class_name"))
        self.territories = QCheckBox("Territories")
        self.territories.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.territories.setToolTip(tooltip(glossary.TERRITORIES))
        self.territories.clicked.connect(session.show_territories)
        self._plotted.setMinimumWidth(1)
        self.across, self.up = (
            chooser("Feature across", "The feature plotted across"),
            chooser("Feature up", "The feature plotted upwards"),
        )
        for box in (self.across, self.up):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(4)
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            box.activated.connect(partial(self._choose_axis, box))
        self._axes = QWidget()
        self._axes.setLayout(row(label("→", "remark"), self.across, label("↑", "remark"), self.up, spacing=6))
        bottom = row(self._axes, self._plotted, self.classes, self.territories, grow=self._axes)
        bottom.setStretchFactor(self._plotted, 1)
        self.setLayout(
            column(
                row(self._source, STRETCH, self.tools),
                self.canvas,
                bottom,
                self._legend,
                spacing=3,
                margins=(16, 8, 14, 6),
                grow=self.canvas,
            )
        )
        self.menu = QMenu("&Points", self)
        for tool, (key, _) in _TOOLS.items():
            add(self.menu, f"{tool} Tool", self.tools.buttons[tool].click, key)
        self.menu.addSeparator()
        add(self.menu, "Zoom &In", partial(self._zoom, 1.5), "+", "=")
        add(self.menu, "Zoom &Out", partial(self._zoom, 1 / 1.5), "-")
        add(self.menu, "&Fit", self.canvas.fit, "0")
        add(self.menu, "Show or Hide &Territories", self.territories.click, "R")
        self._named: object = None
        session.moved.connect(self._refresh)
        session.replaced.connect(self._refresh)
        self._choose_tool(Tool.ADD)
        self._refresh()

    def _zoom(self, factor: float) -> None:
        self.canvas.zoom_by(factor, self.canvas.plane().rect.center())

    def _choose_tool(self, name: str) -> None:
        self.canvas.tool = Tool(name)
        self._legend.hint = _TOOLS[Tool(name)][1]
        self._legend.update()

    def _choose_axis(self, box: QComboBox, feature: int) -> None:
        """Choosing the other axis's feature swaps the two."""
        across, up = self._session.axes
        if box is self.across:
            self._session.plot((feature, across if feature == up else up))
        else:
            self._session.plot((up if feature == across else across, feature))
        self._refresh()

    def _refresh(self) -> None:
        data, axes = self._session.frame.data, self._session.axes
        if data.is_patterns:
            return
        is_taught = self._session.frame.model.is_supervised() and not plots_target(
            self._session.frame.experiment
        )
        self.classes.setVisible(is_taught)
        self.tools.buttons[Tool.TAG].setVisible(is_taught)
        self._source.narrow(is_taught)
        if not is_taught and self.canvas.tool is Tool.TAG:
            self.tools.buttons[Tool.ADD].click()
        self.canvas.class_name = self.classes.current
        self.territories.setChecked(self._session.shows_territories)
        if (data.feature_names, data.features) != self._named:
            self._named = data.feature_names, data.features
            given = data.feature_names or [""] * data.features
            names = [f"a{subscript(i + 1)}  {name}".strip() for i, name in enumerate(given)]
            self._plotted.setText(
                "     ".join(f"{arrow} {name}" for arrow, name in zip("→↑", names, strict=False))
            )
            for box in (self.across, self.up):
                box.clear()
                box.addItems(names)
        self._axes.setVisible(data.features > 2)
        self._plotted.setVisible(data.features <= 2)
        for box, axis in zip((self.across, self.up), axes, strict=False):
            box.setCurrentIndex(axis)
