"""Pictures, and folders of them whose subfolders are classes. Dark is ink, unless the paper is dark."""

import io
import re
from collections import Counter
from pathlib import Path

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.limits import check_size
from artsim.files.reading.problems import damaged, naming, opening
from artsim.files.reading.progress import Progress
from artsim.files.reading.source import Patterns, Pictures, Words

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".pbm", ".pgm", ".ppm", ".pnm", ".bmp", ".gif")
MAX_PIXELS = 100_000_000
DEFAULT_SIDE = 64  # larger pictures shrink to this, unless a grid is chosen
KEPT_SIDE = 256  # twice the side of the largest square grid

# Named, so that Pillow tries none of its other decoders, some of which start programs.
_FORMATS = ("PNG", "JPEG", "PPM", "BMP", "GIF")
_SMALLEST_WITH_MARGIN = 12
_FAINTEST_INK = 48  # a smaller difference within a picture is the paper's own noise


def read_picture(data: bytes, name: str) -> Pictures:
    ink, size = _decode(data)
    return Pictures([ink], size, [name], _is_on_black(data, ink))


def read_folder(folder: Path, progress: Progress) -> Pictures:
    paths = _find_pictures(folder, progress)
    inks, sizes, on_black = [], Counter[tuple[int, int]](), 0
    for done, path in enumerate(paths):
        progress(done / len(paths))
        with naming(path.as_posix()):
            with opening():
                data = (folder / path).read_bytes()
            ink, size = _decode(data)
        inks.append(ink)
        sizes[size] += 1
        on_black += _is_on_black(data, ink)
        if done == 0:
            check_size(len(paths), min(ink.size, DEFAULT_SIDE**2))
    classes = Words.of(path.parent.name for path in paths)
    names = [path.stem for path in paths]
    return Pictures(inks, sizes.most_common(1)[0][0], names, 2 * on_black > len(paths), classes)


def to_patterns(pictures: Pictures, grid: tuple[int, int] | None, grey: bool) -> Patterns:
    from PIL import Image

    height, width = grid or _fitted(pictures.size, DEFAULT_SIDE)
    check_size(len(pictures.inks), height * width)
    values = np.empty((len(pictures.inks), height * width), np.float64 if grey else np.uint8)
    for row, darkness in zip(values, pictures.inks, strict=True):
        ink = 255 - darkness if pictures.on_black else darkness
        levels = np.asarray(Image.fromarray(ink).resize((width, height), Image.Resampling.BOX)).ravel()
        row[:] = levels / 255 if grey else levels > _threshold(ink, levels)
    notes = [f"{'light' if pictures.on_black else 'dark'} pixels are 1"]
    if grey:
        notes.append("grey levels kept")
    if (height, width) != pictures.size:
        notes.append("resized from {}x{}".format(*pictures.size))
    return Patterns(values, (height, width), pictures.names, pictures.classes, tuple(notes))


def _find_pictures(folder: Path, progress: Progress) -> list[Path]:
    """Their paths inside the folder, with 2.png before 10.png."""
    found, pending = [], [folder]
    while pending:
        progress(0)
        with opening():
            for path in pending.pop().iterdir():
                if path.name.startswith((".", "__MACOSX")):
                    continue
                if path.is_dir() and not (path.is_symlink() and path.parent != folder):
                    pending.append(path)
                elif path.suffix.lower() in PICTURE_SUFFIXES and path.is_file():
                    found.append(path.relative_to(folder))
        check_size(len(found), 1)
    if not found:
        raise InputError("The folder holds no pictures.")
    return sorted(found, key=lambda path: (re.sub(r"\d+", lambda n: n[0].zfill(20), path.as_posix()), path))


def _decode(data: bytes) -> tuple[Array, tuple[int, int]]:
    """The picture's ink, no larger than any grid needs, and its true height and width."""
    from PIL import Image, ImageOps

    too_large = InputError(f"The picture has more than {MAX_PIXELS:,} pixels, which is the limit.")
    with damaged("a PNG, JPEG, PBM, BMP or GIF picture"):
        try:
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        except Image.DecompressionBombError:
            raise too_large from None
        if image.width * image.height > MAX_PIXELS:
            raise too_large
        ImageOps.exif_transpose(image, in_place=True)
        size = image.height, image.width
        if image.mode.startswith("I"):  # 16 bits, which `convert` would clip
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        if image.has_transparency_data:
            image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
        image = image.convert("L")
        if image.width * image.height > KEPT_SIDE**2:
            image = image.resize(_fitted(size, KEPT_SIDE)[::-1], Image.Resampling.BOX)
        return 255 - np.asarray(image), size


def _is_on_black(data: bytes, darkness: Array) -> bool:
    """Light marks within a black margin. A PBM states its ink, and a tiny glyph may fill its own edge."""
    if data.startswith((b"P1", b"P4")) or min(darkness.shape) < _SMALLEST_WITH_MARGIN:
        return False
    edge = np.concatenate([darkness[0], darkness[-1], darkness[:, 0], darkness[:, -1]])
    return bool(np.mean(edge > 192) > 0.9 and 0.5 < np.mean(darkness > 127) < 1)


def _fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    shrink = min(1, side / max(size))
    return max(1, round(size[0] * shrink)), max(1, round(size[1] * shrink))


def _threshold(original: Array, resized: Array) -> float:
    """Halfway between the paper and the darkest ink, so that pencil and thin strokes show."""
    paper, ink = int(resized.min()), int(resized.max())
    return (paper + ink) / 2 if ink > paper and np.ptp(original) >= _FAINTEST_INK else 127.5
