"""The menu bar. Everything that has a key is listed here."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from artsim.gui.controls.vigilance import nudge_vigilance
from artsim.gui.player import SPEEDS, Player
from artsim.gui.session import Session
from artsim.sim import moves

Keys = str | QKeySequence.StandardKey


def add(menu: QMenu, text: str, act: Callable[[], object], *keys: Keys) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.triggered.connect(lambda: act())
    return action


def add_switch(menu: QMenu, text: str, switch: Callable[[bool], object]) -> QAction:
    action = menu.addAction(text)
    action.setCheckable(True)
    action.toggled.connect(switch)
    return action


def add_history(menu: QMenu, session: Session) -> None:
    undo, redo = session.history.createUndoAction(menu), session.history.createRedoAction(menu)
    undo.setShortcut(QKeySequence.StandardKey.Undo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])


def add_run_menu(bar: QMenuBar, session: Session, player: Player) -> None:
    menu = bar.addMenu("&Run")
    add(menu, "&Play or Pause", player.toggle, "Space")
    menu.addSeparator()
    add(menu, "&Next Phase", player.step, "Right", "PgDown")
    for text, move, *keys in (
        ("Previous Phase", moves.previous_phase, "Left", "PgUp"),
        ("Next Pattern", moves.next_pattern, "Shift+Right", "Shift+PgDown"),
        ("Previous Pattern", moves.previous_pattern, "Shift+Left", "Shift+PgUp"),
        ("Next Epoch", moves.next_epoch, "Ctrl+Right"),
        ("Previous Epoch", moves.previous_epoch, "Ctrl+Left"),
        ("Go to &Start", moves.start, "Home"),
        ("Go to &End", moves.end, "End"),
    ):
        add(menu, text, partial(player.jump, move), *keys)
    menu.addSeparator()

    def change_speed(steps: int) -> None:
        player.set_speed(SPEEDS[min(max(SPEEDS.index(player.speed) + steps, 0), len(SPEEDS) - 1)])

    add(menu, "&Faster", partial(change_speed, 1), ".")
    add(menu, "S&lower", partial(change_speed, -1), ",")
    add_switch(menu, "Animate &Only Resets and New Categories", partial(setattr, player, "only_events"))
    menu.addSeparator()
    add(menu, "&Raise Vigilance", partial(nudge_vigilance, session, 1), "]")
    add(menu, "Lo&wer Vigilance", partial(nudge_vigilance, session, -1), "[")
