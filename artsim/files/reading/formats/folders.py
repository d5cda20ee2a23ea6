"""A folder of pictures or of character bitmaps, whose subfolders are classes."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from artsim.core.errors import InputError
from artsim.core.limits import check_size
from artsim.core.numbers import counted
from artsim.core.progress import Progress, part_of, silent
from artsim.files.reading.choices import Choices
from artsim.files.reading.decoding import decode, read_bytes, split_lines
from artsim.files.reading.formats.bitmap_layouts import plain_rows
from artsim.files.reading.formats.bitmaps import Drawings, find_drawings, first_lines, to_patterns
from artsim.files.reading.formats.marks import find_style
from artsim.files.reading.formats.pictures import DEFAULT_SIDE, PICTURE_SUFFIXES, decode_pictures, gather
from artsim.files.reading.layout import Layout
from artsim.files.reading.problems import Option, ReadError, listed, naming, opening
from artsim.files.reading.source import Patterns, Pictures, Words

_NOTHING = "The folder holds no pictures, and no text files with a bitmap."
_LARGEST_TEXT = 1_000_000  # bytes. A larger file is no single bitmap.


def read_folder(
    folder: Path, choices: Choices, training: Layout, options: set[Option], progress: Progress
) -> Patterns | Pictures:
    """Its pictures or its bitmaps, whichever are more. `options` gains those that apply."""
    paths = _find_files(folder, progress)
    used = [path for path in paths if path.suffix.lower() in PICTURE_SUFFIXES]
    others = [path for path in paths if path.suffix.lower() not in PICTURE_SUFFIXES]
    texts = (
        _drawn_files(folder, others, choices, part_of(progress, 0, 0.3)) if len(others) > len(used) else {}
    )
    content: Patterns | Pictures
    if len(texts) > len(used) or not used:
        content, used = _read_bitmaps(texts, choices, training, options, part_of(progress, 0.3, 1))
    else:
        content = _read_pictures(folder, used, part_of(progress, 0.3, 1))
        options.add(Option.GREY)
    if skipped := [path.as_posix() for path in sorted(set(paths) - set(used))]:
        note = f"{counted(len(skipped), 'other file')} skipped ({listed(skipped, 3)})"
        return replace(content, notes=(*content.notes, note))
    return content


def _read_pictures(folder: Path, paths: list[Path], progress: Progress) -> Pictures:
    pictures = []
    classes = []
    for done, path in enumerate(paths):
        progress(done / len(paths))
        with naming(path.as_posix()):
            for picture in decode_pictures(read_bytes(folder / path), path.stem):
                pictures.append(picture)
                classes.append(path.parent.name)
        if done == 0:
            check_size(len(paths), min(pictures[0].darkness.size, DEFAULT_SIDE**2))
    return gather(pictures, Words.of(classes))


def _read_bitmaps(
    texts: dict[Path, list[str]], choices: Choices, training: Layout, options: set[Option], progress: Progress
) -> tuple[Patterns, list[Path]]:
    # One style for all, as a single letter may not show that a space is paper.
    together = [line for lines in list(texts.values())[:100] for line in (*lines, "")]
    if not texts or not (style := find_style(first_lines(together), choices.ink)):
        raise InputError(_NOTHING)
    options |= {Option.INK, Option.SKIP, Option.ENCODING}
    found = {}
    for done, (path, lines) in enumerate(texts.items()):
        progress(done / len(texts))
        with naming(path.as_posix()):
            if drawings := find_drawings(lines, style, choices, False, silent):
                found[path] = drawings
    _check_sizes(found, style.has_spaces)
    whole = Drawings([], [], [])
    for path, (grids, names, classes) in found.items():
        whole.grids.extend(grids)
        whole.names.extend([path.stem] if len(grids) == 1 else [name or path.stem for name in names])
        whole.classes.extend(classes or [path.parent.name] * len(grids))
    return to_patterns(whole, choices, training.dialect.paper), list(found)


def _drawn_files(
    folder: Path, paths: list[Path], choices: Choices, progress: Progress
) -> dict[Path, list[str]]:
    texts = {}
    for done, path in enumerate(paths):
        progress(done / len(paths))
        if lines := _drawn_lines(folder / path, choices):
            texts[path] = lines
    return texts


def _drawn_lines(path: Path, choices: Choices) -> list[str]:
    """Empty for a file that holds no drawing."""
    try:
        with opening():
            if path.stat().st_size > _LARGEST_TEXT:
                return []
        lines = split_lines(decode(read_bytes(path), choices.encoding)[0])
    except InputError:
        return []
    lines = [""] * len(lines[: choices.skip or 0]) + lines[choices.skip or 0 :]
    lines = plain_rows(lines, first_lines(lines))
    return lines if find_style(first_lines(lines), choices.ink) else []


def _check_sizes(found: dict[Path, Drawings], has_spaces: bool) -> None:
    """Where a space is paper, a row may stop short."""
    if not found:
        raise InputError(_NOTHING)
    sizes = {path: (len(each.grids[0]), len(each.grids[0][0])) for path, each in found.items()}
    usual = Counter(sizes.values()).most_common(1)[0][0]
    for path, size in sizes.items():
        if size[0] != usual[0] or (size[1] != usual[1] and not has_spaces):
            cause = "{}: Its bitmap is {}x{}, but others are {}x{}.".format(path.as_posix(), *size, *usual)
            raise ReadError(cause, Option.GRID if has_spaces else None)


def _find_files(folder: Path, progress: Progress) -> list[Path]:
    """Their paths inside the folder, with 2.png before 10.png."""
    found = []
    pending = [folder]
    while pending:
        progress(0)
        with opening():
            for path in pending.pop().iterdir():
                if path.name.startswith((".", "__MACOSX")):
                    continue
                if path.is_dir() and not (path.is_symlink() and path.parent != folder):
                    pending.append(path)
                else:
                    found.append(path.relative_to(folder))
        check_size(len(found), 1)
    return sorted(found, key=lambda path: (re.sub(r"\d+", lambda n: n[0].zfill(20), path.as_posix()), path))
