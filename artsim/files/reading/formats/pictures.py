"""Pictures. Dark is ink, unless the paper is dark."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.limits import check_size
from artsim.core.numbers import counted
from artsim.files.reading.problems import damaged
from artsim.files.reading.source import Patterns, Pictures, Words

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

_NETPBM_SUFFIXES = (".pbm", ".pgm", ".ppm", ".pnm")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", *_NETPBM_SUFFIXES, ".bmp", ".gif", ".webp", ".tif", ".tiff")
MAX_PIXELS = 100_000_000
DEFAULT_SIDE = 64  # larger pictures shrink to this, unless a grid is chosen
KEPT_SIDE = 256  # twice the side of the largest square grid

# Named, so that Pillow tries none of its other decoders, some of which start programs.
_FORMATS = ("PNG", "JPEG", "PPM", "BMP", "GIF", "WEBP", "TIFF")
_SMALLEST_WITH_MARGIN = 12
_FAINTEST_INK = 48  # a smaller difference within a picture is the paper's own noise
_PHOTOGRAPHS_MID_TONES = 0.3  # the least share of pixels that are neither paper nor ink


class Picture(NamedTuple):
    name: str
    darkness: Array  # no larger than any grid needs
    size: tuple[int, int]  # its true height and width
    is_on_black: bool


def decode_pictures(data: bytes, name: str) -> list[Picture]:
    """One picture, or each page of a TIFF file."""
    from PIL import Image, ImageSequence

    too_large = InputError(f"The picture has more than {MAX_PIXELS:,} pixels, which is the limit.")
    pictures = []
    pixels = 0
    with damaged("a PNG, JPEG, PBM, BMP, GIF, WebP or TIFF picture"):
        try:
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        except Image.DecompressionBombError:
            raise too_large from None
        has_pages = image.format == "TIFF" and getattr(image, "is_animated", False)
        for number, page in enumerate(ImageSequence.Iterator(image) if has_pages else [image], 1):
            pixels += page.width * page.height
            if pixels > MAX_PIXELS:
                raise too_large
            darkness, size = _darkness(page)
            title = f"{name} {number}" if has_pages else name
            pictures.append(Picture(title, darkness, size, _is_on_black(data, darkness)))
    return pictures


def gather(pictures: Sequence[Picture], classes: Words | None = None) -> Pictures:
    """The majority decides what the paper is, and whether they are photographs."""
    names, inks, sizes, on_black = zip(*pictures, strict=True)
    size, count = Counter(sizes).most_common(1)[0]
    judged = inks[:: len(inks) // 200 + 1]
    others = len(pictures) - count
    notes = (f"{counted(others, 'picture')} of another size",) if others else ()
    are_photographs = 2 * sum(map(_is_photograph, judged)) > len(judged)
    return Pictures(inks, size, names, 2 * sum(on_black) > len(inks), are_photographs, classes, notes)


def to_patterns(pictures: Pictures, grid: tuple[int, int] | None, grey: bool) -> Patterns:
    from PIL import Image

    height, width = grid or _fitted(pictures.size, DEFAULT_SIDE)
    check_size(len(pictures.inks), height * width)
    values = np.empty((len(pictures.inks), height * width), np.float64 if grey else np.uint8)
    for row, darkness in zip(values, pictures.inks, strict=True):
        ink = 255 - darkness if pictures.on_black else darkness
        levels = np.asarray(Image.fromarray(ink).resize((width, height), Image.Resampling.BOX)).ravel()
        row[:] = levels / 255 if grey else levels > _threshold(ink, levels)
    notes = [f"{'light' if pictures.on_black else 'dark'} pixels are 1", *pictures.notes]
    if grey or pictures.are_photographs:
        notes.append("grey levels kept" if grey else "grey levels cut to 0 and 1")
    if (height, width) != pictures.size:
        notes.append("resized from {}x{}".format(*pictures.size))
    return Patterns(values, (height, width), pictures.names, pictures.classes, tuple(notes))


def _darkness(image: "PillowImage") -> tuple[Array, tuple[int, int]]:
    from PIL import Image, ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    size = image.height, image.width
    if image.mode.startswith(("I", "F")):  # more than 8 bits, which `convert` would clip
        levels = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        white = next((top for top in (1, 255, 4095, 65535) if levels.max() <= top), levels.max())
        image = Image.fromarray((levels * (255.999 / white)).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L")
    if image.width * image.height > KEPT_SIDE**2:
        image = image.resize(_fitted(size, KEPT_SIDE)[::-1], Image.Resampling.BOX)
    return 255 - np.asarray(image), size


def _is_photograph(darkness: Array) -> bool:
    """Many pixels lie in the middle half of its range. In a tiny glyph, smoothed edges alone do that."""
    low = int(darkness.min())
    span = int(np.ptp(darkness))
    is_middle = abs(darkness - (low + span / 2)) < span / 4
    is_large = min(darkness.shape) >= _SMALLEST_WITH_MARGIN
    return is_large and span >= _FAINTEST_INK and bool(is_middle.mean() > _PHOTOGRAPHS_MID_TONES)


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
