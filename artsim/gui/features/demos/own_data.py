"""Data of the user's own, in place of a demo's."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from artsim.core.progress import Progress
from artsim.gui.features.demos.demo import SweepingDemo
from artsim.gui.state.worker import Worker

Content = TypeVar("Content")


class OwnData(Generic[Content]):
    """It is read in the background from a path, which is a field of the view state."""

    def __init__(
        self, demo: SweepingDemo[Any], field: str, read: Callable[[Path, Progress], Content]
    ) -> None:
        self.content: Content | None = None
        self.path = ""  # that the content was read from
        self._demo = demo
        self._field = field
        self._read = read
        self._reader = Worker(demo)
        self._reader.failed.connect(demo.show_error)
        demo.session.watch(demo, (field,), self._follow_view)
        self._follow_view()

    def open(self, path: Path) -> None:
        self._reader.submit(partial(self._read, path), partial(self._take, path))

    def _follow_view(self) -> None:
        path = getattr(self._demo.session.view, self._field)
        if path and path != self.path:
            self.open(Path(path))

    def _take(self, path: Path, content: Content) -> None:
        self.content = content
        self.path = str(path)
        self._demo.problem = ""
        self._demo.session.change_view(**{self._field: self.path})
        self._demo.recompute()
