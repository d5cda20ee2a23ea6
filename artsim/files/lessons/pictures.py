"""A picture inside a lesson: a PNG, a JPEG, or an SVG that refers to nothing outside itself."""

import re
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from artsim.core.errors import InputError
from artsim.files.reading.problems import naming, opening

LARGEST_PICTURE = 20 << 20
MOST_PIXELS = 50_000_000

_SVG = "http://www.w3.org/2000/svg"
_INSIDE = re.compile(r"#|data:image/(png|jpeg);base64,")
_OUTSIDE_IN_STYLE = re.compile(r"""@import|url\((?!\s*['"]?(#|data:))""", re.IGNORECASE)
_NOT_DRAWN = {"script", "foreignObject", "metadata", "set", "animate"}
_NOT_A_PICTURE = "It is damaged, or is not an SVG, PNG or JPEG picture."


@dataclass(frozen=True)
class Picture:
    kind: str  # "svg", "png" or "jpeg"
    content: bytes = field(repr=False)


def open_picture(path: Path) -> Picture:
    with naming(path.name), opening(), path.open("rb") as file:
        return read_picture(file.read(LARGEST_PICTURE + 1))


def read_picture(content: bytes) -> Picture:
    from PIL import Image

    if len(content) > LARGEST_PICTURE:
        raise InputError(f"A picture holds at most {LARGEST_PICTURE >> 20} MB.")
    if not content.startswith((b"\x89PNG", b"\xff\xd8")):
        return Picture("svg", _drawing_only(content))
    try:
        with Image.open(BytesIO(content), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.verify()
            return Picture("png" if image.format == "PNG" else "jpeg", content)
    except Image.DecompressionBombError:
        raise InputError(f"A picture has at most {MOST_PIXELS:,} pixels.") from None
    except (OSError, SyntaxError):
        raise InputError(_NOT_A_PICTURE) from None


def _drawing_only(svg: bytes) -> bytes:
    """Written afresh, without scripts, links, entities and processing instructions."""
    try:
        root = ElementTree.fromstring(svg)
        if _local(root.tag) != "svg":
            raise InputError(_NOT_A_PICTURE)
        _clean(root)
        root.attrib.update({"xmlns": _SVG, "xmlns:xlink": "http://www.w3.org/1999/xlink"})
        return ElementTree.tostring(root, "unicode").encode()
    except (ElementTree.ParseError, RecursionError, LookupError):
        raise InputError(_NOT_A_PICTURE) from None


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _clean(element: ElementTree.Element) -> None:
    tag = element.tag = "g" if _local(element.tag) == "a" else _local(element.tag)
    given = element.attrib
    element.attrib = {}
    for name, value in given.items():
        if _local(name) == "href" and tag != "g":
            if not _INSIDE.match(value) or (tag == "image" and value.startswith("#")):
                raise InputError(f"It refers to “{value[:60]}”, and a lesson loads nothing from outside.")
            element.set("xlink:href", value)
        elif not name.startswith(("{", "on", "href")):
            element.set(name, value)
    styles = [*element.attrib.values(), "".join(element.itertext()) if tag == "style" else ""]
    if any(map(_OUTSIDE_IN_STYLE.search, styles)):
        raise InputError("Its style refers to another file, and a lesson loads nothing from outside.")
    element[:] = [child for child in element if _local(child.tag) not in _NOT_DRAWN]
    for child in element:
        _clean(child)
