"""Users' text, made fit to stand inside a line of ours."""

import re

# Line breaks, a terminal's commands, the marks that turn the rest of a line around, and undecodable bytes.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def shortened(text: str, longest: int) -> str:
    return one_line(text if len(text) <= longest else text[: longest - 1] + "…")
