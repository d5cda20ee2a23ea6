"""How the category in view got its template."""

from PySide6.QtCore import QRectF

from artsim.core.numbers import subscript
from artsim.gui.drawing.panel import Panel
from artsim.gui.drawing.pen import CENTRE, Pen
from artsim.gui.drawing.scene import Scene
from artsim.gui.session import Session
from artsim.sim.frame import template

_MOST_SHOWN = 4


class Story(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "How a category got its template", height=112)

    def paint(self, pen: Pen, scene: Scene) -> None:
        frame, theme, area = scene.frame, pen.theme, self.area.adjusted(4, 4, -12, 0)
        pen.box(QRectF(area.left(), area.top(), area.width(), 1), theme.hairline)
        j = frame.active if scene.focus.category is None else scene.focus.category
        if j is None or j >= frame.network.count:
            pen.text(area.left(), area.top() + 18, "How a category gets its template", 13, bold=True)
            lines = (
                "A new category learns its first pattern, and each later",
                "member changes it. A reset changes no weights.",
            )
            for k, line in enumerate((*lines, "Point at a category to see the patterns that shaped it.")):
                pen.text(
                    area.left(),
                    area.top() + 42 + 17 * k + 6 * (k == 2),
                    line,
                    colour=theme.muted,
                    room=area.width(),
                )
            return

        pen.text(area.left(), area.top() + 18, f"How category {j + 1} got its template", 13, bold=True)
        sources = frame.run.sources(frame.run.changes_to(j, frame.done))
        experiment, model, result = frame.experiment, frame.model, template(frame.network, j)
        shown = sources[-_MOST_SHOWN + (len(sources) > _MOST_SHOWN) :].tolist()
        terms = [
            (experiment.input_name(k) or str(k + 1), model.f0(frame.data.scale.apply(experiment.inputs[k])))
            for k in shown
        ]
        # Under slow learning, as in other models, a template is not just the AND of its members.
        is_and = model.symbols.operator == "AND" and not model.drift
        width = min(80, (area.width() + 24) / (len(terms) + 1 + (len(sources) > len(shown))))
        x = area.left() - 12
        if left_out := len(sources) - len(shown):
            pen.text(x + width / 2, area.top() + 58, "…", 16, theme.muted, anchor=CENTRE)
            pen.text(x + width / 2, area.bottom() - 10, f"{left_out:,} more", 11, theme.muted, anchor=CENTRE)
            x += width
        for k, (name, values) in enumerate([*terms, (model.symbols.template + subscript(j + 1), result)]):
            picture = scene.look.fit(pen, QRectF(x + 16, area.top() + 34, width - 32, 52))
            picture.paint(pen, values / max(1, values.max()))
            pen.text(
                x + width / 2, area.bottom() - 10, name, colour=theme.muted, anchor=CENTRE, room=width - 6
            )
            if k or left_out:
                signs = (model.symbols.operator, "=") if is_and else ("then", "→")
                is_result = k == len(terms)
                pen.text(
                    x, area.top() + 60, signs[is_result], 15 if is_result else 11, theme.muted, anchor=CENTRE
                )
            x += width
