"""LaTeX formulas as SVG."""

from functools import lru_cache


@lru_cache(maxsize=64)
def typeset(latex: str, colour: str, size: int) -> bytes:
    import ziamath

    ziamath.config.svg2 = False  # Qt does not draw SVG 2's symbols
    return str(ziamath.Latex(latex, size=size, color=colour).svg()).encode()
