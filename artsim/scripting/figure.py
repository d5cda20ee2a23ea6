"""A picture of a run, which a notebook shows inline."""

from os import PathLike

from artsim.files.atomic import write_atomically
from artsim.files.python.keywords import path_of
from artsim.gui.features.export.spec import ExportSpec
from artsim.gui.features.export.stills import picture_bytes, picture_ending
from artsim.gui.state.steps import finish
from artsim.scripting.messages import in_python_terms
from artsim.sim.frame import Frame


class Figure:
    """`png` holds the picture's bytes, and `size` its width and height."""

    def __init__(self, frame: Frame, spec: ExportSpec) -> None:
        self._frame = frame
        self._spec = spec
        self.size = spec.size
        self.png = finish(picture_bytes(frame, spec, ".png"))

    @in_python_terms()
    def save(self, path: str | PathLike[str]) -> None:
        """As PNG, SVG or PDF, by the path's ending."""
        ending = picture_ending(path_of(path))
        content = self.png if ending == ".png" else finish(picture_bytes(self._frame, self._spec, ending))
        with write_atomically(path_of(path)) as file:
            file.write(content)

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return f"<Figure of {self._spec.panel}, {self.size[0]}x{self.size[1]}>"
