"""Faces to recognise or reject: drawn ones, or photographs from a folder."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from artsim.core.arrays import Floats
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.demos.generated_pictures import FACE_SHAPE
from artsim.demos.recognising import Gallery, drawn_face_gallery, face_gallery
from artsim.files.reading import PICTURE_SUFFIXES
from artsim.gui.features.demos.compression import read_photo
from artsim.gui.features.demos.recognition import Recognition, sweep_from
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import ask_to_open
from artsim.gui.widgets.controls import button
from artsim.sim.text import one_line

_MOST_PEOPLE = 8
_MOST_PHOTOS = 6  # of each
_PERSON = re.compile(r"(.+?)[\W_]*\d*\)?")  # a file's name without the photograph's number


def _photos_by_person(folder: Path) -> dict[str, list[Path]]:
    """A person has a subfolder, or a name before a number, as in ada_1.jpg."""
    people: dict[str, list[Path]] = {}
    for path in sorted([*folder.glob("*"), *folder.glob("*/*")]):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if (
            path.suffix.lower() in PICTURE_SUFFIXES
            and not is_hidden
            and (named := _PERSON.fullmatch(path.stem))
        ):
            people.setdefault(one_line(named[1] if path.parent == folder else path.parent.name), []).append(
                path
            )
    return {name: paths for name, paths in people.items() if len(paths) > 1}


def _darkness(path: Path, progress: Progress) -> Floats:
    progress()
    middle = ImageOps.fit(Image.fromarray(read_photo(path)).convert("L"), FACE_SHAPE[::-1])
    return np.asarray(1 - np.asarray(ImageOps.autocontrast(middle), float) / 255)


def read_faces(folder: Path, progress: Progress) -> Gallery:
    people = list(_photos_by_person(folder).items())[:_MOST_PEOPLE]
    if len(people) < 2:
        raise InputError(
            f"{one_line(folder.name)}: It needs two people with two photographs each, in a subfolder each "
            "or named like ada_1.jpg."
        )
    return face_gallery(
        {name: [_darkness(path, progress) for path in paths[:_MOST_PHOTOS]] for name, paths in people}
    )


class Faces(Recognition):
    known_title = "The same people, other pictures"
    strangers_title = "Strangers"
    learned_share = 0.27

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Recognising faces")
        self._own: Gallery | None = None
        self._folder = ""  # that `_own` was read from
        self._reader = Worker(self)
        self._reader.failed.connect(self.show_error)
        self.add_buttons(button("Your Own Photos…", "A folder with a subfolder for each person", self._ask))
        session.watch(self, ("face_folder",), self._follow_view)
        self._follow_view()

    def _follow_view(self) -> None:
        if (folder := self.session.view.face_folder) and folder != self._folder:
            self.open(Path(folder))

    def _ask(self) -> None:
        ask_to_open(self, "Open a Folder of Faces", (), self.open)

    def open(self, folder: Path) -> None:
        def take(gallery: Gallery) -> None:
            self._own = gallery
            self._folder = str(folder)
            self.problem = ""
            self.sweep = sweep_from(0)  # photographs of one person differ more than drawings do
            self.session.change_view(face_folder=self._folder)
            self.recompute()

        self._reader.submit(lambda progress: read_faces(folder, progress), take)

    def gallery(self) -> Callable[[], Gallery]:
        own = self._own
        return lambda: own or drawn_face_gallery()
