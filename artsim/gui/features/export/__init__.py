"""Pictures and videos, painted by the same panels as the window. These functions need no display."""

from pathlib import Path

from PySide6.QtGui import QImage

from artsim.gui.features.export.spec import WINDOW, ExportSpec
from artsim.gui.features.export.stills import render_image, write_picture
from artsim.gui.features.export.videos import Stretch, write_video
from artsim.gui.panels.registry import Size
from artsim.gui.state.steps import finish
from artsim.gui.state.view_state import ViewState
from artsim.sim.frame import Frame

__all__ = ["Stretch", "ViewState", "export_picture", "export_video", "render"]

_USUAL = ViewState()


def render(frame: Frame, size: Size, panel: str = WINDOW, view: ViewState = _USUAL) -> QImage:
    """A picture of the window, or of one panel."""
    return finish(render_image(frame, ExportSpec(size, panel, view)))


def export_picture(
    frame: Frame, path: Path, size: Size, panel: str = WINDOW, view: ViewState = _USUAL
) -> None:
    """As PNG, SVG or PDF, by the path's ending."""
    finish(write_picture(frame, ExportSpec(size, panel, view), path))


def export_video(
    stretch: Stretch, path: Path, size: Size, panel: str = WINDOW, view: ViewState = _USUAL
) -> None:
    """As GIF or MP4, by the path's ending."""
    finish(write_video(stretch, ExportSpec(size, panel, view), path))
