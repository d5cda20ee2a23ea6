"""Reading the user's own photographs: one to compress, or a folder of faces."""

import re
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from artsim.core.arrays import Array, Floats
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.demos.compression import prepared
from artsim.demos.generated_pictures import FACE_SHAPE
from artsim.demos.recognising import Gallery, face_gallery
from artsim.files.reading import PICTURE_SUFFIXES
from artsim.sim.text import one_line

_MOST_PEOPLE = 8
_MOST_PHOTOS = 6  # of each
_FLAT_FORMAT = QImage.Format.Format_RGBX8888  # named here, as PySide makes an enum at its first use
_BACKGROUND = Qt.GlobalColor.white
_PERSON = re.compile(r"(.+?)[\W_]*\d*\)?")  # a file's name without the photograph's number


def read_photo(path: Path) -> Array:
    """In colour and upright, with white behind what is transparent."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    if (image := reader.read()).isNull():
        raise InputError(f"{path.name}: It cannot be read as a picture, or is too large.")
    flat = QImage(image.size(), _FLAT_FORMAT)
    flat.fill(_BACKGROUND)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    return prepared(np.frombuffer(flat.constBits(), np.uint8).reshape(flat.height(), -1, 4)[..., :3].copy())


def _photos_by_person(folder: Path) -> dict[str, list[Path]]:
    """A person has a subfolder, or a name before a number, as in ada_1.jpg."""
    people: dict[str, list[Path]] = {}
    for path in sorted([*folder.glob("*"), *folder.glob("*/*")]):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        named = _PERSON.fullmatch(path.stem)
        if named and path.suffix.lower() in PICTURE_SUFFIXES and not is_hidden:
            person = named[1] if path.parent == folder else path.parent.name
            people.setdefault(one_line(person), []).append(path)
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
