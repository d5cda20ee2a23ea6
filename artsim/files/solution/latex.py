"""Blocks as a LaTeX document that needs only the packages of a basic installation."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from artsim.core.arrays import Ints
from artsim.files.solution.blocks import (
    BLANK,
    SHADES,
    Beside,
    Block,
    Equations,
    Grids,
    Heading,
    PageBreak,
    Paragraph,
    Table,
    Together,
)
from artsim.sim.text import one_line

_PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,array,color,longtable}
\setlength{\parindent}{0pt}\setlength{\parskip}{4pt}\raggedright\raggedbottom
\setlength{\LTleft}{0pt}\setlength{\LTpre}{2pt}\setlength{\LTpost}{4pt}\setlength{\tabcolsep}{4pt}
\renewcommand{\arraystretch}{1.15}\setcounter{LTchunksize}{250}
\newlength{\pixel}
\newcommand{\px}[2]{\textcolor[gray]{#1}{\hbox to#2\pixel{%
  \cleaders\hbox to\pixel{\rule[.1\pixel]{.9\pixel}{.9\pixel}\hss}\hfil}}}
\newcommand{\blank}[1]{\rule[-6pt]{0pt}{18pt}\hspace*{#1\linewidth}}
% How to print a character that LaTeX does not know: by default, its code point in a box.
\makeatletter
\newcommand{\fallback}[3]{\@ifundefined{u8:\detokenize{#1}}{\DeclareUnicodeCharacter{#2}{#3}}{}}
\makeatother
\ifx\Umathchar\undefined\else\renewcommand{\fallback}[3]{}\fi
\newcommand{\codepoint}[1]{{\fboxsep1pt\fbox{\tiny U+#1}}\allowbreak}
"""
_ESCAPES = str.maketrans(
    {c: "\\" + c for c in "#$%&_{}"}
    | {c: f"{{{c}}}" for c in "[]*"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"'": r"\textquotesingle{}", "`": r"\textasciigrave{}"}
)
_LIGATURE = re.compile(r"([-<>,])(?=\1)")
_SYMBOLS = {
    "≥": r"\geq",
    "≤": r"\leq",
    "‖": r"\|",
    "→": r"\to",
    "√": r"\surd",
    "−": "-",
    "∧": r"\wedge",
    "≈": r"\approx",
    "λ": r"\lambda",
    "ο": "o",
}
_SYMBOLS |= {c: "\\" + unicodedata.name(c).split()[-1].lower() for c in "αβγδζηθικμνξπρστυφχψω"}
_SYMBOLS |= {c: "\\" + unicodedata.name(c).split()[-1].title() for c in "ΓΔΘΞΠΣΦΨΩ"} | {"ε": r"\varepsilon"}
_LONGEST_WORD = 20  # these three are in characters
_LONGEST_CELL = 34
_LONGEST_LINE = 105
_ROWS_KEPT_TOGETHER = 14
_PIXELS_TOGETHER = 8192  # TeX holds a whole paragraph in its memory


def as_latex(blocks: list[Block]) -> str:
    body = _blocks(blocks)
    fallbacks = "".join(_fallback(c) for c in sorted(set(body)) if not c.isascii())
    return f"{_PREAMBLE}{fallbacks}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _fallback(character: str) -> str:
    code = f"{ord(character):04X}"
    shape = rf"\ensuremath{{{_SYMBOLS[character]}}}" if character in _SYMBOLS else rf"\codepoint{{{code}}}"
    return f"\\fallback{{{character}}}{{{code}}}{{{shape}}}\n"


def _text(text: str) -> str:
    line = unicodedata.normalize("NFC", one_line(text))
    pieces = re.sub(rf"(\S{{{_LONGEST_WORD}}})(?=\S)", "\\1\n", line).split("\n")
    return r"\allowbreak{}".join(_LIGATURE.sub(r"\1{}", piece.translate(_ESCAPES)) for piece in pieces)


def _blocks(blocks: list[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            command = (r"{\LARGE\bfseries ", r"\section*{", r"\subsection*{")[level - 1]
            return command + _text(text) + (r"\par}" if level == 1 else "}")
        case Paragraph(text):
            return _text(text)
        case Equations(lines):
            return "\n\n".join(rf"\makebox[6em][l]{{{name}}}$\displaystyle {latex}$" for name, latex in lines)
        case Together(blocks):
            return f"\\filbreak\n{_blocks(blocks)}"
        case Beside(blocks):
            return _blocks(blocks)
        case Table():
            return "\n".join(_table(block))
        case Grids(caption, pictures):
            together = 2 * max(1, _PIXELS_TOGETHER // pictures[0][1].size // 2)
            return _caption(caption) + "\n\n".join(
                "\n".join(_picture(*picture) for picture in pictures[first : first + together])
                for first in range(0, len(pictures), together)
            )
        case PageBreak():
            return r"\newpage"
        case _:
            return ""


def _caption(caption: str) -> str:
    return f"\\textit{{{_text(caption)}}}\\par\\nopagebreak\n" if caption else ""


def _table(table: Table) -> Iterator[str]:
    """Long names wrap, long numbers shrink the type, and only a long table breaks across pages."""
    widths = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]
    wrapped = sum(width > _LONGEST_CELL for width in widths)
    share = min(0.4, 0.7 / max(wrapped, 1))
    wrapping = rf">{{\raggedright\arraybackslash}}p{{{share:.2f}\linewidth}}"
    columns = "".join(f"{wrapping if width > _LONGEST_CELL else 'l'}|" for width in widths[1:])
    is_long = len(table.rows) > _ROWS_KEPT_TOGETHER or wrapped > 0
    kind = "longtable" if is_long else "tabular"
    is_wide = sum(min(width, _LONGEST_CELL) + 2 for width in widths) > _LONGEST_LINE
    size = r"\scriptsize" if is_wide else ""
    blank = rf"\blank{{{0.9 / len(widths) - 0.025:.3f}}}"

    yield rf"{_caption(table.caption)}{{{size}\begin{{{kind}}}{{|>{{\bfseries}}l|{columns}}}\hline"
    header = " & ".join(rf"\textbf{{{_text(cell)}}}" for cell in table.header) + r" \\ \hline"
    yield header + r"\endhead" if is_long else header
    for row in table.rows:
        yield " & ".join(blank if cell == BLANK else _text(cell) for cell in row) + r" \\ \hline"
    yield rf"\end{{{kind}}}}}\smallskip"


def _picture(label: str, shades: Ints) -> str:
    """Neighbours of one shade take one command. A large grid has smaller pixels."""
    millimetres = max(1.3, min(2.5, 40 / max(shades.shape)))
    rows = (
        "".join(
            rf"\px{{{0.9 * (1 - shade / SHADES):.2g}}}{{{len(list(run))}}}" for shade, run in groupby(row)
        )
        for row in shades.tolist()
    )
    drawing = "%\n".join(rf"\hbox{{{row}}}" for row in rows)
    return (
        rf"\leavevmode\vtop{{\pixel={millimetres:.2f}mm\hbox{{\small\strut {_text(label)}}}\offinterlineskip"
        f"%\n{drawing}\\kern4pt}}\\quad"
    )
