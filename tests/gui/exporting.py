"""Exports from the menu, and straight from a frame."""

from PySide6.QtWidgets import QFileDialog

from artsim.gui.features.export.spec import WINDOW, ExportSpec
from artsim.gui.features.export.stills import render_image, write_picture
from artsim.gui.features.export.videos import write_video
from artsim.gui.state.steps import finish
from artsim.gui.state.view_state import ViewState

_USUAL = ViewState()


def export(user, entry):
    """As far as the file dialog, with the usual answers to a form before it."""
    user.menu("File", "Export", *entry.split(" → "))
    if not isinstance(user.dialog, QFileDialog):
        user.answer("Export…")


def render(frame, size, panel=WINDOW, view=_USUAL):
    return finish(render_image(frame, ExportSpec(size, panel, view)))


def export_picture(frame, path, size, panel=WINDOW, view=_USUAL):
    finish(write_picture(frame, ExportSpec(size, panel, view), path))


def export_video(stretch, path, size, panel=WINDOW, view=_USUAL):
    finish(write_video(stretch, ExportSpec(size, panel, view), path))
