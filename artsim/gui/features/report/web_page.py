"""Blocks as one HTML file, with its style and pictures inside it and no script."""

import html
from base64 import b64encode
from functools import partial
from string import Template

from artsim.core.progress import Progress
from artsim.files.resources import resource
from artsim.files.solution.blocks import (
    BLANK,
    Beside,
    Block,
    Equations,
    Figure,
    Grids,
    Heading,
    Paragraph,
    Table,
    Together,
    Tone,
)
from artsim.files.solution.document import Document, title_of
from artsim.gui.features.export.stills import picture_bytes
from artsim.gui.features.report.drawings import formula_svg, grid_svg
from artsim.gui.features.report.figures import figure_spec
from artsim.gui.features.report.tones import TONES
from artsim.gui.painting.theme import LIGHT
from artsim.gui.state.steps import part_of_job, run_reporting
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import Job
from artsim.sim.text import one_line

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def as_web_page(document: Document, view: ViewState) -> Job[bytes]:
    parts = yield from run_reporting(partial(_without_figures, document))
    figures = [(k, block) for k, block in enumerate(document) if isinstance(block, Figure)]
    for number, (k, figure) in enumerate(figures, 1):
        share = number / len(figures)
        svg = yield from part_of_job(
            picture_bytes(figure.frame, figure_spec(figure, view), ".svg"), share, share
        )
        caption = f"<figcaption><b>Figure {number}.</b> {_text(figure.caption)}</figcaption>"
        parts[k] = f"<figure>{_image(svg, figure.caption)}{caption}</figure>"
    page = _PAGE.format(title=_text(title_of(document)), style=_style(), body="\n".join(parts))
    return page.encode("utf-8", "replace")


def _without_figures(document: Document, progress: Progress) -> list[str]:
    parts = []
    for block in document:
        progress()
        parts.append("" if isinstance(block, Figure) else _block(block))
    return parts


def _style() -> str:
    colours = {
        name: getattr(LIGHT, name).name() for name in ("ink", "muted", "hairline", "panel", "idle_wire")
    }
    tones = "".join(
        f"tr.{tone} {{ color: {text.name()}; background: {ground.name()}; }}\n"
        for tone, (text, ground) in TONES.items()
    )
    return Template(resource("report.css").read_text("utf-8")).substitute(colours) + tones


def _text(text: str) -> str:
    return html.escape(one_line(text))


def _image(svg: bytes, description: str) -> str:
    """As an image of its own, since the names inside two drawings could clash."""
    return f'<img alt="{_text(description)}" src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"<h{level}>{_text(text)}</h{level}>"
        case Paragraph(text, is_remark):
            return f'<p class="remark">{_text(text)}</p>' if is_remark else f"<p>{_text(text)}</p>"
        case Equations(lines):
            terms = (f"<dt>{name}</dt><dd>{_image(formula_svg(latex), latex)}</dd>" for name, latex in lines)
            return f"<dl>{''.join(terms)}</dl>"
        case Table():
            return _table(block)
        case Grids(caption, pictures):
            drawn = "".join(f"<div>{_text(label)}{grid_svg(shades)}</div>" for label, shades in pictures)
            return f'<div>{_caption(caption)}<div class="grids">{drawn}</div></div>'
        case Together(blocks):
            return "\n".join(["<section>", *map(_block, blocks), "</section>"])
        case Beside(blocks):
            return "\n".join(['<div class="beside">', *map(_block, blocks), "</div>"])
        case _:
            return "<hr>"


def _caption(caption: str) -> str:
    return f'<p class="caption">{_text(caption)}</p>' if caption else ""


def _table(table: Table) -> str:
    def cells(tag: str, texts: list[str]) -> str:
        return " ".join(
            _cell("th" if table.is_label(i) else tag, text, table.is_numeric(i))
            for i, text in enumerate(texts)
        )

    rows = "\n".join(
        ("<tr>" if table.tone(k) is Tone.PLAIN else f'<tr class="{table.tone(k)}">')
        + f"{cells('td', row)}</tr>"
        for k, row in enumerate(table.rows)
    )
    kinds = {"blanks": table.has_blanks, "wide": table.fills_width}
    kind = f' class="{" ".join(name for name, holds in kinds.items() if holds)}"'
    header = f"<thead><tr>{cells('th', table.header)}</tr></thead>"
    whole = f"<table{kind}>{header}<tbody>\n{rows}\n</tbody></table>"
    return f'<div class="table">{_caption(table.caption)}{whole}</div>'


def _cell(tag: str, text: str, is_numeric: bool) -> str:
    start = f'<{tag} class="number">' if is_numeric else f"<{tag}>"
    return f"{start}{'' if text == BLANK else _text(text)}</{tag}>"
