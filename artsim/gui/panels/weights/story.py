"""How the category in view got its template."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from artsim.core.arrays import Floats
from artsim.core.display import display_of
from artsim.core.numbers import subscript
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel
from artsim.sim.frame import template

_MOST_SHOWN = 4
_IN_GENERAL = (
    "A new category learns its first pattern, and each later member changes it. A reset changes no weights.\n"
    "Point at a category to see the patterns that shaped it."
)


class Term(NamedTuple):
    sign: str  # that joins it to the one before
    name: str
    levels: Floats | None  # None for the patterns that are left out


def _terms(scene: Scene, j: int) -> list[Term]:
    frame = scene.frame
    experiment = frame.experiment
    model = frame.model
    # Under slow learning, as in other models, a template is not just the AND of its members.
    joins, gives = ("AND", "=") if display_of(model).intersects and not model.drift else ("then", "→")
    sources = frame.run.sources(frame.run.changes_to(j, frame.done))
    terms = []
    if j < model.given_count:
        terms.append(Term("", "given", template(frame.run.network_after(0), j) / scene.template_top))
    if len(terms) + len(sources) > _MOST_SHOWN:
        left_out = len(terms) + len(sources) - _MOST_SHOWN + 1
        terms.append(Term(joins if terms else "", f"{left_out:,} more", None))
        sources = sources[left_out:]
    for k in sources.tolist():
        I = model.f0(experiment.scale.apply(experiment.inputs[k]))
        name = experiment.input_name(k) or str(experiment.input_number(k) or "extra")
        terms.append(Term(joins if terms else "", name, I / scene.input_top))
    name = display_of(model).symbols.template + subscript(j + 1)
    return [*terms, Term(gives, name, template(frame.network, j) / scene.template_top)]


class TemplateHistory(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "How a category got its template", height=112)

    def paint(self, pen: Pen, scene: Scene) -> None:
        area = self.area.adjusted(4, 4, -12, 0)
        muted = pen.theme.muted
        left, top = area.left(), area.top()
        pen.box(QRectF(left, top, area.width(), 1), pen.theme.hairline)
        j = scene.frame.active if scene.focus.category is None else scene.focus.category
        if j is None or j >= scene.frame.network.count:
            pen.text(left, top + 18, "How a category gets its template", 13, bold=True)
            pen.paragraph(QRectF(left, top + 32, area.width(), 66), _IN_GENERAL, 12, muted)
            return
        pen.text(left, top + 18, f"How category {j + 1} got its template", 13, bold=True)
        terms = _terms(scene, j)
        width = min(80, (area.width() + 24) / len(terms))
        for k, (sign, name, levels) in enumerate(terms):
            x = left - 12 + k * width
            pen.text(x, top + 60, sign, 11 if sign.isalpha() else 15, muted, anchor=CENTRE)
            if levels is None:
                pen.text(x + width / 2, top + 58, "…", 16, muted, anchor=CENTRE)
            else:
                scene.cell_layout.fit(pen, QRectF(x + 16, top + 34, width - 32, 52)).paint(pen, levels)
            pen.text(x + width / 2, area.bottom() - 10, name, colour=muted, anchor=CENTRE, room=width - 6)
