"""The many ways to write vectors, reduced to one: a pair of brackets around each vector or matrix."""

import re
from collections.abc import Sequence

_FULL_WIDTH = str.maketrans("（）［］｛｝，；＝", "()[]{},;=")
_COMMENT = re.compile(r"(?:^|(?<=[\s;]))(?:#|%|//).*")
# <1, 0, 0>
_ANGLED = re.compile(r"<([-+]?[\d.][-+\d., ]*+)>")
# x = 1 0 0, or Pattern 1: 1 0 0
_BARE_VECTOR = re.compile(r"^(\s*[^\W\d]\w*+(?:\s*+=| \d++ ?[=:]))((?:[ \t,]++[-+]?[\d.]++){2,}+)[ \t;]*+$")
# (1, 0, 0) -> (0, 1), or p1 = [1 0 0], t1 = [0 1]
_WITH_TARGET = re.compile(
    r"^([^)\]]*+[)\]])\s*+(?:->|=>|→|,?\s*+t\d*+\s*+=)\s*+[(\[]([-+\d., ]++)[)\]][\s,;.}]*+$"
)
# 1 0 0; 0 1 1
_BARE_MATRIX = re.compile(r"(?: *+[-+]?[\d.]++(?: ++[-+]?[\d.]++)++ *+(?:[,;]|$)){2,}+")
# A = 1100, B = 0001
_NAMED_BIT_WORDS = re.compile(r"(?:\w++ *+= *+[01]{3,}+[,;. ]*+){2,}+")
# X = [[1, 0], [0, 1]], also inside a call such as np.array(
_ASSIGNED_LIST = r"(=\s*+(?:[\w.]++\()?)\["
_LIST_OF_LISTS = re.compile(rf"{_ASSIGNED_LIST}((?:\s*+\[[^\[\]]*+\],?)++\s*+)\]")


def in_brackets(lines: Sequence[str]) -> str:
    """One text with as many lines, and without comments."""
    text = "\n".join(map(_line_in_brackets, lines))
    if _BARE_MATRIX.fullmatch(text.strip()):
        return f"[{text.replace(',', ';')}]"
    if _NAMED_BIT_WORDS.fullmatch(text.strip()):
        return re.sub(r"= *([01]+)", r"= [\1]", text)
    if len(re.findall(_ASSIGNED_LIST, text)) < 2:  # a lone list's rows keep their own lines for messages
        return text
    return _LIST_OF_LISTS.sub(lambda match: f"{match[1]}[{re.sub(r'[][]', ';', match[2])}]", text)


def _line_in_brackets(line: str) -> str:
    line = _COMMENT.sub("", line.translate(_FULL_WIDTH))
    line = _ANGLED.sub(r"(\1)", line)
    line = _BARE_VECTOR.sub(r"\1 [\2]", line)
    # A target becomes one word, which is read as the class.
    return _WITH_TARGET.sub(lambda match: f"{match[1]} {re.sub('[, ]', '', match[2])}", line)
