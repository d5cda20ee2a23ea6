"""The menu bar. Everything that has a key is listed here."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QActionGroup, QKeySequence, QShortcut, QUndoGroup
from PySide6.QtWidgets import QApplication, QMenu

from artsim.files.lessons import lesson_titles
from artsim.gui.app.export_menu import Exports
from artsim.gui.app.help import add_launcher, show_about, show_glossary, show_keys, show_left_out
from artsim.gui.features.main_view.view import MainView
from artsim.gui.panels.debugger.breakpoints import BreakpointsTab
from artsim.gui.panels.debugger.edges import go_to_next_change
from artsim.gui.panels.ordering import order_nearest_first, restore_order, shuffle, suggest_vigilance
from artsim.gui.panels.registry import TABS
from artsim.gui.panels.toolbar.vigilance import nudge_vigilance
from artsim.gui.panels.weights.starting import edit_starting_weights
from artsim.gui.state.player import SPEEDS
from artsim.gui.state.settings import get_setting
from artsim.gui.state.worker import Worker
from artsim.gui.widgets import shortcuts
from artsim.gui.widgets.bindings import bind
from artsim.gui.widgets.controls import menu_text
from artsim.gui.widgets.menus import add, add_switch
from artsim.sim import navigation
from artsim.sim.edits import remove_vigilance_change

if TYPE_CHECKING:
    from artsim.gui.app.window import Window


def fill_menu_bar(window: "Window") -> None:
    bar = window.menuBar()
    main_view = window.main_view
    exports = Exports(main_view)
    _fill_file(bar.addMenu("&File"), main_view, exports, window.open_another)
    _fill_edit(bar.addMenu("&Edit"), main_view, exports, window.editor.histories)
    _fill_run(run := bar.addMenu("&Run"), main_view)
    _fill_debug(bar.addMenu("&Debug"), main_view)
    _fill_teach(bar.addMenu("&Teach"), window)
    _fill_view(bar.addMenu("&View"), main_view, window.choose_theme)
    _fill_help(bar.addMenu("&Help"), window)
    QShortcut(QKeySequence("Esc"), window).activated.connect(window.escape)
    # By default a Mac's Tab goes only to fields of text.
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)

    def show_data_menu() -> None:
        for menu, is_shown in main_view.data.menus.items():
            bar.removeAction(menu.menuAction())
            if is_shown:
                bar.insertMenu(run.menuAction(), menu)

    main_view.data.currentChanged.connect(lambda: show_data_menu())
    show_data_menu()


def _fill_file(menu: QMenu, main_view: MainView, exports: Exports, open_window: Callable[[], None]) -> None:
    sources = main_view.sources
    document = main_view.document
    sources.add_makers(menu, with_keys=True)
    sources.add_examples(menu.addMenu("Open &Example"))
    recent = menu.addMenu("Open &Recent")
    recent.aboutToShow.connect(partial(sources.fill_recent, recent))
    columns = add(menu, "&Columns and Scaling…", sources.read_again)
    menu.aboutToShow.connect(lambda: columns.setEnabled(document.origin is not None))
    left_out = add(
        menu, "Rows Lef&t Out…", lambda: show_left_out(main_view, main_view.session.experiment.data)
    )
    menu.aboutToShow.connect(
        lambda: left_out.setVisible(bool(len(main_view.session.experiment.data.left_out)))
    )
    menu.addSeparator()
    add(menu, "&Save", document.save, shortcuts.SAVE)
    add(menu, "Save &As…", document.save_as, shortcuts.SAVE_AS)
    exports.fill(menu.addMenu("E&xport"))
    menu.addSeparator()
    add(menu, "New &Window", open_window)
    add(menu, "C&lose", lambda: main_view.window().close(), shortcuts.CLOSE)
    add(menu, "&Quit", QApplication.closeAllWindows, shortcuts.QUIT)


def _fill_edit(menu: QMenu, main_view: MainView, exports: Exports, history: QUndoGroup) -> None:
    undo = history.createUndoAction(menu)
    redo = history.createRedoAction(menu)
    undo.setShortcuts(shortcuts.UNDO.keys)
    redo.setShortcuts(shortcuts.REDO.keys)
    menu.addActions([undo, redo])
    menu.addSeparator()
    exports.fill_edit(menu)
    add(menu, "Paste &Cells", main_view.sources.paste, shortcuts.PASTE)
    menu.addSeparator()
    _fill_vigilance(menu.addMenu("&Vigilance"), main_view)
    orders = menu.addMenu("&Order")
    add(orders, "&Shuffle", partial(shuffle, main_view.session), "Ctrl+R")
    add(orders, "&Nearest First", partial(order_nearest_first, main_view.session))
    add(orders, "As &Given", partial(restore_order, main_view.session))
    add(menu, "Model &Parameters…", main_view.toolbar.show_parameters, shortcuts.PARAMETERS)
    add(menu, "Starting &Weights", partial(edit_starting_weights, main_view.session))


def _fill_vigilance(menu: QMenu, main_view: MainView) -> None:
    session = main_view.session
    finder = Worker(main_view)
    finder.failed.connect(session.show_error)
    to_next_change = partial(go_to_next_change, session, finder)

    def remove_change() -> None:
        session.edit("Remove the Change", partial(remove_vigilance_change, period=session.period))

    add(menu, "&Suggest", partial(suggest_vigilance, session))
    menu.addSeparator()
    add(menu, "&Raise", partial(nudge_vigilance, session, 1), shortcuts.RAISE_VIGILANCE)
    add(menu, "&Lower", partial(nudge_vigilance, session, -1), shortcuts.LOWER_VIGILANCE)
    add(menu, "R&aise Until the Run Changes", partial(to_next_change, 1), shortcuts.NEXT_CHANGE_UP)
    add(menu, "L&ower Until the Run Changes", partial(to_next_change, -1), shortcuts.NEXT_CHANGE_DOWN)
    menu.addSeparator()
    change = add(menu, "Change Vigilance from &Here", main_view.player.change_vigilance_here, "H")
    remove = add(menu, "Re&move That Change", remove_change)
    main_view.strip.timeline.addActions([change, remove])
    main_view.strip.timeline.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    for signal in (session.edited, session.moved):
        signal.connect(lambda: remove.setEnabled(session.period > 0))


def _fill_run(menu: QMenu, main_view: MainView) -> None:
    player = main_view.player
    guide = main_view.guide
    add(menu, "&Play or Pause", guide.play, "Space")
    menu.addSeparator()
    add(menu, "&Next Phase", guide.next_phase, "Right")
    add(menu, "Previous Phase", guide.previous_phase, "Left")
    for text, move, *keys in (
        ("Next Pattern", navigation.next_pattern, "Shift+Right", "Shift+PgDown"),
        ("Previous Pattern", navigation.previous_pattern, "Shift+Left", "Shift+PgUp"),
        ("Next Epoch", navigation.next_epoch, "Ctrl+Right"),
        ("Previous Epoch", navigation.previous_epoch, "Ctrl+Left"),
        ("Go to &Start", navigation.start, shortcuts.START),
        ("Go to &End", navigation.end, shortcuts.END),
    ):
        add(menu, text, partial(player.jump, move), *keys)
    menu.addSeparator()

    def change_speed(steps: int) -> None:
        player.set_speed(SPEEDS[min(max(SPEEDS.index(player.speed) + steps, 0), len(SPEEDS) - 1)])

    add(menu, "&Faster", partial(change_speed, 1), ".", ">")  # in a lecture, the first blanks the screen
    add(menu, "S&lower", partial(change_speed, -1), ",")
    add_switch(menu, "Animate &Only Resets and New Categories", partial(setattr, player, "only_events"))
    menu.addSeparator()
    working = menu.addAction("Check My &Working")
    working.setCheckable(True)
    bind(main_view.session, "checks_working", working, working.toggled, working.setChecked)


def _fill_debug(menu: QMenu, main_view: MainView) -> None:
    session = main_view.session
    drawer = main_view.drawer

    def run_to(direction: int) -> None:
        drawer.tab(BreakpointsTab).run(direction)

    add(menu, "Vigilance &Map", main_view.toolbar.map.toggle, "M")
    keys = {kind: shortcuts.for_tab(k) for k, kind in enumerate(TABS, 1)}
    tabs = {kind: add(menu, kind.title, partial(drawer.toggle, kind), keys[kind]) for kind in drawer.buttons}
    menu.addSeparator()
    add(menu, "Run to the &Next Breakpoint", partial(run_to, 1), shortcuts.NEXT_BREAKPOINT)
    add(menu, "Run to the &Previous Breakpoint", partial(run_to, -1), shortcuts.PREVIOUS_BREAKPOINT)

    def refresh() -> None:
        for kind, action in tabs.items():
            action.setEnabled(kind.suits(session.experiment.model))

    session.edited.connect(refresh)
    refresh()


def _fill_teach(menu: QMenu, window: "Window") -> None:
    guide = window.main_view.guide
    library = window.main_view.library
    add(menu, "&Lecture Mode", window.toggle_lecture, shortcuts.LECTURE)
    presenting = menu.addMenu("P&resenting")  # so that the whole menu fits on a projector
    add(presenting, "&Start the Lecture", window.projector.start, "F5", "Shift+F5")  # as a clicker sends it
    add(presenting, "&Forward", guide.forward, "PgDown")
    add(presenting, "&Back", guide.back, "PgUp")
    add(presenting, "Lecturer's &Notes", window.projector.toggle_notes, "Ctrl+Shift+L")
    displays = menu.addMenu("Lecture on &Display")

    def list_displays() -> None:
        displays.clear()
        for screen in QApplication.screens():
            size = screen.size() * screen.devicePixelRatio()
            add(
                displays,
                menu_text(f"{screen.name()} ({size.width()} × {size.height()})"),
                partial(window.projector.choose, screen),
            )

    displays.aboutToShow.connect(list_displays)
    add_switch(menu, "&Predict, Then Reveal", guide.quiz.switch).setShortcut("Q")
    menu.addSeparator()
    lessons = QMenu(window)  # for a key of its own: in a lecture the menu bar is out of sight
    for number, (name, title) in enumerate(lesson_titles().items()):  # the course is number 0
        lessons.addAction(lesson := add(menu, f"&{number}  {title}", partial(library.open_bundled, name)))
        digit = QShortcut(QKeySequence(str(number)), lessons)  # a Mac's menus ignore the &
        digit.activated.connect(lessons.close)
        digit.activated.connect(lesson.trigger)
    lessons.addAction(add(menu, "&Open a Lesson…", library.choose))
    lessons.addAction(leave := add(menu, "&Close the Lesson", guide.leave))
    opener = QShortcut(window)
    opener.setKeys(shortcuts.LESSONS.keys)
    opener.activated.connect(lambda: lessons.popup(window.mapToGlobal(QPoint())))
    menu.addSeparator()
    writing = menu.addMenu("&Write a Lesson")
    edit = add(writing, "&Edit the Lesson…", window.editor.edit, "Ctrl+Shift+E")
    add(writing, "&Add This as a Step…", window.editor.capture, "Ctrl+L")
    add(writing, "Start a &New Lesson…", window.editor.start_new)

    def refresh() -> None:
        edit.setText("&Edit a Copy of This Lesson…" if window.editor.would_copy else "&Edit the Lesson…")
        leave.setEnabled(guide.lesson is not None)

    menu.aboutToShow.connect(refresh)
    lessons.aboutToShow.connect(refresh)


def _fill_help(menu: QMenu, window: "Window") -> None:
    add(menu, "&Glossary", partial(show_glossary, window), shortcuts.GLOSSARY)
    add(menu, "&Keys", partial(show_keys, window), "Ctrl+/")
    menu.addSeparator()
    if sys.platform == "linux":
        add(menu, "Add artsim to the Applications &Menu", partial(add_launcher, window.session))
    add(menu, "&About artsim", partial(show_about, window))


def _fill_view(menu: QMenu, main_view: MainView, choose_theme: Callable[[str], None]) -> None:
    session = main_view.session
    for mode, key in (("Tiles", "Ctrl+1"), ("Matrix", "Ctrl+2")):
        add(menu, f"Weights as &{mode}", partial(session.change_view, weights_mode=mode), key)
    decimals = add_switch(
        menu,
        "Weights as &Decimals",
        lambda is_on: session.change_view(weights_form="Decimals" if is_on else "Fractions"),
    )
    menu.aboutToShow.connect(lambda: decimals.setChecked(session.view.weights_form == "Decimals"))
    menu.addSeparator()
    themes = menu.addMenu("T&heme")
    group = QActionGroup(themes)
    for name in ("system", "light", "dark"):
        action = group.addAction(add(themes, f"&{name.capitalize()}", partial(choose_theme, name)))
        action.setCheckable(True)
        action.setChecked(name == (get_setting("theme", str) or "system"))
    add_switch(menu, "&Reduce Motion", partial(setattr, main_view.player, "reduced_motion"), "reduced_motion")
    if shortcuts.MINIMISE.keys:
        add(menu, "Minimise", lambda: main_view.window().showMinimized(), shortcuts.MINIMISE)
