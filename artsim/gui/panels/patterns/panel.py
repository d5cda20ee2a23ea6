"""The left column for patterns: the editor, the order of presentation, and what can be done with them."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QMenu, QWidget

from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.panels.class_chooser import ClassChooser
from artsim.gui.panels.context import DataSources
from artsim.gui.panels.data_switch import DataSwitch
from artsim.gui.panels.ordering import NEAREST_FIRST, order_nearest_first, shuffle
from artsim.gui.panels.patterns.editor import GridEditor
from artsim.gui.panels.patterns.selection import Selection
from artsim.gui.panels.patterns.thumbnails import Thumbnails
from artsim.gui.panels.source_button import SourceButton
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.turns import Turn
from artsim.gui.widgets.controls import STRETCH, button, column, label, row, rule
from artsim.gui.widgets.dialogs import ask_grid
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.menus import add
from artsim.gui.widgets.shortcuts import DELETE, RENAME
from artsim.sim import edits

_BESIDES_THE_EDITOR = 204  # the height of the headings, one row of thumbnails and the buttons
_REFRESH_SECONDS = 0.002  # a new label has the whole window laid out
_LEGEND = "Badge: the category that it last joined. Grey: not presented yet."


class PatternsPanel(ErrorGuarded, QWidget):
    def __init__(self, session: Session, player: Player, sources: DataSources) -> None:
        super().__init__()
        self._session = session
        self._player = player
        self.selection = selection = Selection(session)
        self.editor = GridEditor(session, selection)
        self.thumbnails = Thumbnails(session, selection)
        self.thumbnails.opened.connect(self._show_search)
        self.thumbnails.picked.connect(self._follow_pick)
        self.editor.stroke_started.connect(player.pause)

        self._number = label(style="remark")
        self._hint = label(style="remark")
        self.name = QLineEdit(placeholderText="Name", maxLength=200)
        self.name.setObjectName("name")
        self.name.setAccessibleName("Pattern name")
        self.name.editingFinished.connect(self._rename)
        self.name.returnPressed.connect(self.name.clearFocus)
        self.buttons = {
            text: button(text, explanation, action)
            for text, explanation, action in (
                ("Noise", "Flip one pixel in twenty, at random", self._add_noise),
                ("Invert", "Swap on and off", self._invert),
                ("Clear", "Turn every pixel off", self._clear),
                ("Shuffle", "Present the patterns in a random order", lambda: shuffle(session)),
                ("Nearest", NEAREST_FIRST, lambda: order_nearest_first(session)),
                ("+ New", "Add a blank pattern to the data", self._add_blank),
                (
                    "Load…",
                    "Open a file of patterns or points. You can also drop it on the window.",
                    sources.choose_file,
                ),
                (
                    "Try…",
                    "Draw a pattern outside the data, and show it to the network as it stands",
                    selection.start_sketch,
                ),
                (
                    "Present",
                    "The network, as it stands, searches for this pattern and learns it",
                    self._present,
                ),
                ("Probe", "The network searches for this pattern, and learns nothing", self._probe),
                ("Done", "Back to editing the data", selection.stop_sketch),
            )
        }
        self.buttons["Present"].setObjectName("primary")
        named = self.buttons
        self._rule = rule()
        legend = label(_LEGEND, "remark")
        if not session.view.is_figure:
            legend.hide()
        self._naming = column(self._number, self.name, spacing=0)
        self._tools = column(named["Noise"], named["Invert"], named["Clear"], spacing=4)
        self.classes = ClassChooser(session)
        self.classes.chosen.connect(selection.tag)
        self._beside = column(self._naming, STRETCH, self._tools, spacing=4)
        self._editor_row = row(self.editor, self._beside, grow=self.editor, margins=(0, 0, 12, 0))
        actions = (named[text] for text in ("+ New", "Load…", "Try…", "Present", "Probe", "Done"))
        self.setLayout(
            column(
                row(
                    DataSwitch(session),
                    STRETCH,
                    SourceButton(session, sources),
                    spacing=4,
                    margins=(0, 0, 12, 0),
                ),
                self._editor_row,
                row(self._hint, STRETCH, self.classes, margins=(0, 0, 12, 0)),
                row(self._rule, margins=(0, 0, 12, 0)),
                row(
                    label("Order", "strong"),
                    STRETCH,
                    named["Shuffle"],
                    named["Nearest"],
                    spacing=6,
                    margins=(0, 0, 12, 0),
                ),
                self.thumbnails,
                legend,
                row(*actions, spacing=6, margins=(0, 0, 12, 0)),
                spacing=7,
                margins=(16, 8, 4, 10),
                grow=self.thumbnails,
            )
        )
        self.menu = self._make_menu()
        self.thumbnails.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.thumbnails.customContextMenuRequested.connect(
            lambda at: self.menu.popup(self.thumbnails.mapToGlobal(at))
        )
        selection.changed.connect(Turn(session.turns, self, self._refresh, _REFRESH_SECONDS).ask)
        self._refresh()

    def _make_menu(self) -> QMenu:
        menu = QMenu("&Pattern", self)
        selection = self.selection
        add(menu, "&Present Now", self._present, "P")
        add(menu, "Pro&be", self._probe, "B")
        add(menu, "Show Its &Search", self._show_search, "W")
        add(menu, "&Try a Sketch", selection.start_sketch, "T")
        keep = add(menu, "&Keep the Sketch in the Pattern's Place", selection.keep_sketch)
        menu.aboutToShow.connect(lambda: keep.setEnabled(selection.sketch is not None))
        menu.addSeparator()
        add(menu, "&New", self._add_blank, "N")
        add(menu, "&Rename", self._start_renaming, RENAME)
        add(menu, "D&uplicate", selection.duplicate, "Ctrl+D")
        add(menu, "&Delete", selection.delete, DELETE)
        menu.addSeparator()
        add(menu, "&Add Noise", self._add_noise)
        add(menu, "&Invert", self._invert)
        add(menu, "&Clear", self._clear)
        menu.addSeparator()
        add(menu, "Resize &Grid…", self._resize_grid)
        return menu

    def _refresh(self) -> None:
        selection = self.selection
        is_sketch = selection.sketch is not None
        number = 1 if selection.row is None else selection.data.row_number(selection.row)
        self._number.setText("Not in the data" if is_sketch else f"Pattern {number:,}")
        hint = "Click or drag to paint on a copy" if selection.paints_on_copy else "Click or drag to paint"
        self._hint.setText("Draw, then present or probe it" if is_sketch else hint)
        self.name.setEnabled(selection.row is not None)
        if not (self.name.hasFocus() and self.name.isModified()):
            name = "" if selection.row is None else selection.name
            self.name.setText("Sketch" if is_sketch else name)
            self.name.setCursorPosition(0)
            self._named = selection.row
        for text in ("+ New", "Load…", "Try…"):
            self.buttons[text].setVisible(not is_sketch)
        for text in ("Present", "Probe", "Done"):
            self.buttons[text].setVisible(is_sketch)
        self.classes.setVisible(bool(self._session.experiment.model.teacher))
        if selection.row is not None and selection.data.is_patterns:
            self.classes.show_class(selection.data.class_name(selection.row))
        self._arrange()

    def _arrange(self) -> None:
        """A tall grid has its buttons beside it. A wide or fine one takes the column's width."""
        if self._session.view.is_figure and self.selection.sketch is None:
            for each in (self.editor, self._number, self._hint, self._rule):
                each.hide()
            return
        height, width = CellLayout.of(self.selection.data).shape or (1, 1)
        zoom = self._session.zoom
        direction = QBoxLayout.Direction
        is_beside = width < height and width <= 12
        self._editor_row.setDirection(direction.LeftToRight if is_beside else direction.TopToBottom)
        self._tools.setDirection(direction.TopToBottom if is_beside else direction.LeftToRight)
        self._naming.setDirection(direction.TopToBottom if is_beside else direction.LeftToRight)
        self._naming.setSpacing(0 if is_beside else 8)
        self.name.setMaximumWidth(round((84 if is_beside else 400) * zoom))
        fitting = min((self.width() - 32) / width, 44 * zoom) * height + 4
        # In a low window the thumbnails keep a whole row. The three buttons are in the menu too.
        spare = self.height() - (_BESIDES_THE_EDITOR + 35 * (not self.classes.isHidden())) * zoom
        has_tools = spare >= 146 * zoom
        for text in ("Noise", "Invert", "Clear"):
            self.buttons[text].setVisible(has_tools)
        if is_beside:
            tall = min(max(146 * zoom, self.height() * 0.3), spare)
        else:
            tall = min(fitting, self.height() * 0.38, spare - (62 if has_tools else 30) * zoom)
        self.editor.setFixedHeight(round(max(tall, min(fitting, 48 * zoom))))
        self._hint.setVisible(
            self.height() > 480 * zoom and (is_beside or height == 1) and self.classes.isHidden()
        )

    def resizeEvent(self, event: object) -> None:
        self._arrange()

    def _start_renaming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self) -> None:
        if self.name.isModified() and self._named is not None:
            self.name.setModified(False)
            self.selection.rename(self._named, self.name.text().strip())

    def _add_blank(self) -> None:
        self.selection.add(self.selection.blank)

    def _add_noise(self) -> None:
        self.selection.set_values(
            "Add Noise", edits.noisy(self.selection.data, self.selection.values, np.random.default_rng())
        )

    def _invert(self) -> None:
        self.selection.set_values("Invert", edits.inverted(self.selection.data, self.selection.values))

    def _clear(self) -> None:
        self.selection.set_values("Clear", self.selection.blank)

    def _present(self) -> None:
        self._player.present_now(self.selection.values, self.selection.name, self.classes.current)

    def _show_search(self) -> None:
        if self.selection.row is not None:
            self._player.show_search(self.selection.row)

    def _follow_pick(self) -> None:
        if self._session.view.tab == "why":
            self._show_search()

    def _probe(self) -> None:
        self._player.probe(self.selection.values, self.selection.name)

    def _resize_grid(self) -> None:
        old = CellLayout.of(self.selection.data).shape or (1, 1)

        def resize(new: tuple[int, int]) -> None:
            self._session.edit("Resize Grid", lambda experiment: edits.resize_grid(experiment, old, new))

        ask_grid(self, "Resize Grid", "Pixels keep their place, counted from the top left.", old, resize)
