"""A formula with its numbers filled in, as a line of plain text for a table's cell."""

import re

_SIGNS = {r"\cdot": "·", r"\cos": "cos", r"\ln": "ln", r"^\circ": "°", "-": "−"}


def in_one_line(latex: str) -> str:
    r"""`\frac{1.6}{0.1 + 2}` becomes 1.6/(0.1 + 2)."""
    text = re.sub(r"\\frac{([^{}]*)}{([^{}]*)}", lambda parts: "/".join(map(_term, parts.groups())), latex)
    text = re.sub(r"e\^{([^{}]*)}", r"exp(\1)", text)
    for command, sign in _SIGNS.items():
        text = text.replace(command, sign)
    return text


def _term(text: str) -> str:
    return f"({text})" if " " in text or text.startswith("-") else text
