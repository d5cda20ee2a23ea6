"""Making Qt's application, on the display or off the screen."""

import os
import sys

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from artsim.core.errors import InputError
from artsim.gui.painting.lettering import font

_NO_DISPLAY = "artsim run and artsim export work without one."
_OFF_SCREEN = "offscreen"
_IS_FOR_EXPORTS = "artsim_is_for_exports"


def off_the_screen() -> QApplication:
    app, _ = _start([_OFF_SCREEN])
    app.setProperty(_IS_FOR_EXPORTS, True)
    return app


def on_the_display() -> QApplication:
    # Where no platform starts, Qt aborts the process. The last of these always does.
    app, messages = _start([*_display_platforms(), _OFF_SCREEN])
    if _is_hidden(app):
        app.setProperty(_IS_FOR_EXPORTS, True)
        cause = messages[0].strip().rstrip(".") if messages else "Qt gives no reason"
        raise InputError(f"The window cannot open on this display ({cause}). {_NO_DISPLAY}")
    return app


def leave_off_screen() -> None:
    """An application cannot change its platform, so one that was made for exports is ended."""
    app = QApplication.instance()
    if not (isinstance(app, QApplication) and _is_hidden(app)):
        return
    if not app.property(_IS_FOR_EXPORTS):
        raise InputError("The window cannot open, because this program has started Qt off the screen.")
    font.cache_clear()
    app.shutdown()


def _start(platforms: list[str]) -> tuple[QApplication, list[str]]:
    """Start Qt on the first platform that works. Also returns the messages that it logged."""
    messages: list[str] = []
    usual = qInstallMessageHandler(lambda _kind, _context, message: messages.append(message))
    app = QApplication(["artsim", "-platform", ";".join(platforms)])
    qInstallMessageHandler(usual)
    return app, messages


def _display_platforms() -> list[str]:
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [chosen]
    if own := {"win32": "windows", "darwin": "cocoa"}.get(sys.platform):
        return [own]
    variables = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
    if found := [platform for platform, variable in variables.items() if os.environ.get(variable)]:
        return found
    raise InputError(f"There is no display to open the window on. {_NO_DISPLAY}")


def _is_hidden(app: QApplication) -> bool:
    """Whether Qt runs off the screen although the user did not ask for that."""
    return app.platformName() == _OFF_SCREEN and _OFF_SCREEN not in os.environ.get("QT_QPA_PLATFORM", "")
