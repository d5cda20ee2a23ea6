"""An unexpected error gets a message, and the work is kept."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer

from artsim.gui.app.window import Window
from artsim.gui.widgets.asking import message_box


def report_errors() -> None:
    reported: set[str] = set()  # an error while painting would otherwise come again with every frame

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        is_painting = any(name in details for name in ("paintEvent", "drawForeground"))
        if details in reported:
            return
        reported.add(details)
        sys.__excepthook__(kind, error, trace)  # it prints, even if standard error is missing or broken

        def tell() -> None:
            for window in Window.opened:
                window.main_view.player.pause()
                window.recovery.keep()
            active = next((window for window in Window.opened if window.isActiveWindow()), None)
            more = "Your work is kept. You can undo the last change, go on, or save."
            box = message_box(
                active or next(iter(Window.opened), None),
                f"Something went wrong inside artsim: {kind.__name__}: {error}",
                more,
            )
            box.setDetailedText(details)
            if not is_painting:
                box.finished.connect(lambda: reported.discard(details))
            box.open()

        QTimer.singleShot(0, tell)

    sys.excepthook = report
