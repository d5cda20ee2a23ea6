"""One pattern a line, as unspaced 0s and 1s with an optional name: `1100001` or `A 1100001`."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from artsim.core.arrays import Array
from artsim.core.limits import check_size
from artsim.core.numbers import counted
from artsim.core.progress import Progress, part_of, silent
from artsim.files.reading.batches import batches
from artsim.files.reading.formats.marks import find_paper, unquote
from artsim.files.reading.numerals import is_word
from artsim.files.reading.problems import LineError, quoted
from artsim.files.reading.source import Patterns, Words
from artsim.files.reading.table.lines import data_lines, first_filled

SURELY_BITS = 4  # shorter runs, such as 10 and 101, may be ordinary numbers

_NAME = r'"(?:[^"\\]|\\.)*+"|[^\s,;:=]++(?: [^\W\d]\w*+)*+'
_GAP = r"[\s,;:=]++"
_BITS = re.compile("[01]*+")
_BITS_FIRST = re.compile(rf"(?P<bits>[01]++)(?:{_GAP}(?P<name>{_NAME}))?")
_NAME_FIRST = re.compile(rf"(?P<name>{_NAME}){_GAP}(?P<bits>[01]++)")
_WORDS_OF_BITS = re.compile(r"[\s\[({']*+(?:[01]{3,}+(?:[\s,;']++|and\s|[\])}.]|$)++)++")
_MARKS = r"(?:[^\w\s,;:\"]|[_xXoO]){6,}+"
_NAMED_MARKS = re.compile(rf"\s*+(?:\w++{_GAP}({_MARKS})|({_MARKS}){_GAP}\w++)\s*+")


def marks_as_bits(lines: list[str], ink: str | None, training_paper: str) -> list[str]:
    """Lines such as `A ..#..#.#.`, a name and a whole pattern, with 0 and 1. Empty for other lines."""
    first = first_filled(lines)
    if 2 * sum(map(bool, map(_NAMED_MARKS.fullmatch, first))) <= len(first) or len(first) < 2:
        return []
    matches = list(map(_NAMED_MARKS.fullmatch, lines))
    pixels = Counter("".join(match[1] or match[2] for match in matches[:1000] if match))
    if len(pixels) < 2:
        return []
    paper = find_paper(pixels, ink, training_paper)

    def rewritten(match: re.Match[str]) -> str:
        start, stop = match.span(1 if match[1] else 2)
        bits = "".join("01"[mark not in paper] for mark in match[0][start:stop])
        return match[0][:start] + bits + match[0][stop:]

    return [rewritten(match) if match else line for match, line in zip(matches, lines, strict=True)]


def read_bit_words(all_lines: Sequence[str]) -> Patterns | None:
    """Several patterns on a line: `1100, 0001`. None where the words may be ordinary numbers."""
    first = data_lines(first_filled(all_lines), silent).texts
    if not first or not all(map(_WORDS_OF_BITS.fullmatch, first)) or _BITS.fullmatch(first[0].strip()):
        return None
    texts = data_lines(all_lines, silent).texts
    words = re.findall("[01]+", " ".join(texts))
    is_list = len(texts) in (1, len(words)) and len(words[0]) >= SURELY_BITS
    is_sure = is_list or any(word[0] == "0" for word in words)
    if not is_sure or len(set(map(len, words))) > 1 or not all(map(_WORDS_OF_BITS.fullmatch, texts)):
        return None
    per_line = {len(text.split()) for text in texts}
    are_grouped = len(texts) > 1 and len(per_line) == 1 and not re.search("[,;]", first[0])  # 1100 0101
    rows = len(texts) if are_grouped else len(words)
    check_size(rows, len(words) * len(words[0]) // rows)
    note = "a pattern on each line" if are_grouped else "a pattern in each word of bits"
    if are_grouped and len(words[0]) <= rows <= 2 * len(words[0]):
        note += f" (if they are grids side by side, give the grid {rows}x{len(words[0])})"
    return Patterns(_to_bits(words).reshape(rows, -1), notes=(note,))


def read_bit_rows(all_lines: Sequence[str], progress: Progress) -> Patterns | None:
    """None where the lines are not of this kind."""
    first = data_lines(first_filled(all_lines), silent).texts
    found = [row for row in map(_split, first) if row]
    if not found or 2 * len(found) < len(first):
        return None
    width = Counter(len(bits) for bits, _ in found).most_common(1)[0][0]
    is_sure = width >= SURELY_BITS and 2 * sum(len(bits) == width for bits, _ in found) >= len(found)
    if not is_sure and any(name and not name.startswith('"') for _, name in found):
        return None

    lines = data_lines(all_lines, part_of(progress, 0, 0.3))
    titles = next(at for at, text in enumerate(first) if _split(text) or _resembles_bits(text, width))
    if titles and width == 1:  # a header over one column of a table
        return None
    lines = lines.part(titles)
    check_size(len(lines.texts), width)
    values = np.empty((len(lines.texts), width), np.uint8)
    names = list[str]()
    for batch in batches(len(values), part_of(progress, 0.3, 1)):
        rows, row_names = _split_all(lines.texts[batch])
        if set(map(len, rows)) != {width}:
            if not is_sure:
                return None
            at = next(at for at, bits in enumerate(rows, batch.start) if len(bits) != width)
            cause = f"{quoted(lines.texts[at].strip())} is not a row of {width} 0s and 1s like the others."
            raise LineError(int(lines.numbers[at]), cause)
        values[batch] = _to_bits(rows).reshape(-1, width)
        names += row_names
    notes = (f"{counted(titles, 'line')} of text skipped",) if titles else ()
    if not any(names):
        return Patterns(values, notes=notes)
    # Names in quotes are names for sure. Bare ones that repeat are classes, as in a table.
    words = Words.of(names)
    if 2 * len(words.distinct) <= len(names) and not any(name.startswith('"') for name in words.distinct):
        return Patterns(values, classes=words, notes=notes)
    return Patterns(values, names=[unquote(name) for name in names], notes=notes)


def _split_all(lines: list[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Each line's bits, if it has any, and each line's name."""
    if _BITS.fullmatch("".join(lines)):
        return lines, [""] * len(lines)
    rows, names = zip(*(_split(line) or ("", "") for line in lines), strict=True)
    return rows, names


def _split(line: str) -> tuple[str, str] | None:
    """The line's bits and name."""
    line = line.strip()
    if _BITS.fullmatch(line):
        return line, ""
    matches = [match for form in (_BITS_FIRST, _NAME_FIRST) if (match := form.fullmatch(line))]
    if not matches:
        return None
    bits, name = max(matches, key=lambda match: len(match["bits"])).group("bits", "name")
    return (bits, name) if is_word(name) or (len(bits) > SURELY_BITS and len(name) < len(bits)) else None


def _resembles_bits(line: str, width: int) -> bool:
    return 2 * (line.count("0") + line.count("1")) > max(width, len(line.strip()))


def _to_bits(rows: Sequence[str]) -> Array:
    return np.frombuffer("".join(rows).encode(), np.uint8) - ord("0")
