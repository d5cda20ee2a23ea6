"""Pictures and videos, painted by the same panels as the window. These functions need no display."""

from pathlib import Path

from PySide6.QtGui import QImage

from artsim.gui.features.export.shots import Arrange, Shot, Size
from artsim.gui.features.export.stills import photograph, write_picture
from artsim.gui.features.export.videos import Stretch, write_video
from artsim.gui.painting.theme import LIGHT, Theme
from artsim.gui.state.steps import finish
from artsim.sim.frame import Frame

__all__ = ["Stretch", "export_picture", "export_video", "render"]


def render(
    frame: Frame, size: Size, view: str = "window", theme: Theme = LIGHT, arrange: Arrange | None = None
) -> QImage:
    return finish(photograph(frame, Shot(size, view, theme, arrange)))


def export_picture(
    frame: Frame,
    path: Path,
    size: Size,
    view: str = "window",
    theme: Theme = LIGHT,
    arrange: Arrange | None = None,
) -> None:
    """As PNG, SVG or PDF, by the path's ending."""
    finish(write_picture(frame, Shot(size, view, theme, arrange), path))


def export_video(
    stretch: Stretch,
    path: Path,
    size: Size,
    view: str = "window",
    theme: Theme = LIGHT,
    arrange: Arrange | None = None,
) -> None:
    """As GIF or MP4, by the path's ending."""
    finish(write_video(stretch, Shot(size, view, theme, arrange), path))
