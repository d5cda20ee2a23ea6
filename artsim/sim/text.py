"""Make users' text safe to put inside one line."""

import re

# Line breaks, a terminal's commands, marks that reverse the text's direction, and undecodable bytes.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def shortened(text: str, longest: int) -> str:
    return one_line(text if len(text) <= longest else text[: longest - 1] + "…")
