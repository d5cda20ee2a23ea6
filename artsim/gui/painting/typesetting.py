"""LaTeX formulas as SVG."""

from functools import lru_cache
from threading import Lock

_reading_font = Lock()  # ziamath seeks in one open font, whichever thread asks


@lru_cache(maxsize=512)
def typeset(latex: str, colour: str, size: int, inline: bool = False) -> bytes:
    """The baseline is at y = 0."""
    with _reading_font:
        import ziamath

        ziamath.config.svg2 = False  # Qt does not draw SVG 2's symbols
        spaced = latex.replace(r"\wedge", r"\,\wedge\,")  # ziamath gives it no room
        spaced = spaced.replace("= -", r"= \text{−}")  # and gives a sign that of a subtraction
        return str(ziamath.Latex(spaced, size=size, color=colour, inline=inline).svg()).encode()
