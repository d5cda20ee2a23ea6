"""The QApplication, with artsim's font, style and icon."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from artsim.files.resources import resource
from artsim.gui.painting.lettering import font
from artsim.gui.widgets.controls import TEXT_SIZE
from artsim.gui.widgets.keys import select_number
from artsim.gui.widgets.platforms import off_the_screen, on_the_display
from artsim.gui.widgets.typefaces import load_fonts


def application(offscreen: bool = False) -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = off_the_screen() if offscreen else on_the_display()
    if not app.property("artsim_is_set_up"):
        app.setProperty("artsim_is_set_up", True)
        load_fonts()
        app.setWindowIcon(QIcon(str(resource("icons/artsim.svg"))))
        app.setDesktopFileName("artsim")
        app.setStyle("Fusion")
        app.setFont(font(TEXT_SIZE))
        app.focusChanged.connect(select_number)
    return app
