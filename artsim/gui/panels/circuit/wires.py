"""The wires between the fields, and gain control."""

from PySide6.QtCore import QRectF

from artsim.core.numbers import subscript
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.pen import Pen, Point
from artsim.gui.painting.scene import Scene
from artsim.gui.panels import glossary
from artsim.gui.panels.circuit.layout import Layout
from artsim.sim.steps import Phase


def _between_fields(layout: Layout) -> float:
    return layout.f2.bottom() + (layout.f1.top() - layout.f2.bottom()) * 0.6


def _explain_wire(scene: Scene, layout: Layout, left: float, explanation: str) -> None:
    scene.explain(QRectF(left, layout.f2.bottom(), 84, layout.f1.top() - layout.f2.bottom()), explanation)


def paint_loop(pen: Pen, scene: Scene, layout: Layout, sender: QRectF | None, target: Point) -> None:
    """The wires F0 → F1 → F2 → F1. `target` is where the expectation arrives."""
    frame = scene.frame
    theme = pen.theme
    f2, f1, f0, *_ = layout
    live = theme.resonance if frame.passed else theme.ink
    y = _between_fields(layout)

    x = f1.left() + min(52, f1.width() / 5)
    colour, width = (theme.ink, 2) if frame.presentation else (theme.idle_wire, 1.5)
    pen.wire([(x, f0.top()), (x, f1.bottom() + 1)], colour, width, pulse=scene.during(Phase.PRESENT, 0.3))

    x = f1.left() + 22
    rising = frame.phase is Phase.CHOOSE or frame.passed
    colour, width = (live, 2) if rising else (theme.idle_wire, 1.5)
    pulse = min(scene.during(Phase.CHOOSE, 0, 0.5), scene.during(Phase.RESONATE, 0, 0.5))
    pen.wire([(x, f1.top()), (x, f2.bottom() + 1)], colour, width, pulse=pulse)
    if x + 8 + text_width("bottom-up") < target[0] - 6:
        pen.text(x + 8, y, "bottom-up", colour=theme.ink if rising else theme.muted)
    _explain_wire(scene, layout, x - 8, glossary.BOTTOM_UP)

    end = target[0]
    label = "top-down"
    if sender is None or frame.active is None or not frame.expects:
        pen.wire([(end, f2.bottom()), target], theme.idle_wire, silent=True)
    else:
        start = sender.center().x()
        bend = f2.bottom() + (f1.top() - f2.bottom()) * 0.2
        route = [(start, sender.bottom()), (start, bend), (end, bend), target]
        pulse = min(scene.during(Phase.EXPECT), scene.during(Phase.RESONATE, 0.5, 1))
        pen.wire(route if abs(start - end) > 2 else [(end, sender.bottom()), target], live, 2, pulse=pulse)
        label += f" {frame.display.symbols.template}{subscript(frame.active + 1)}"
    pen.text(end + 9, y, label, colour=theme.ink if frame.expects else theme.muted)
    _explain_wire(scene, layout, end - 8, glossary.TOP_DOWN)


def paint_gain(pen: Pen, scene: Scene, layout: Layout) -> None:
    frame = scene.frame
    theme = pen.theme
    f2, f1, f0, gain, *_ = layout
    x = gain.center().x()
    y = gain.center().y()
    on = frame.gain_on
    colour = theme.ink if on else theme.idle_wire
    low = f0.center().y()
    pen.wire([(f0.left(), low), (x, low), (x, gain.bottom() + 1)], colour, silent=not frame.presentation)
    pen.wire([(x, f2.bottom()), (x, gain.top())], theme.idle_wire, inhibits=True, silent=not frame.expects)
    pen.wire([(gain.right(), y), (f1.left() - 1, y)], colour, silent=not on)

    pen.box(gain, theme.window, theme.idle_wire, 8)
    with pen.layer(scene.during(Phase.PRESENT) if on else 1 - scene.during(Phase.EXPECT)):
        pen.box(gain, None, theme.ink, 8, width=2)
    lines = ["Gain", "control"] if gain.width() > 50 else ["Gain"]
    top = y - 8 * len(lines)
    colour = theme.ink if on else theme.muted
    for k, line in enumerate(lines):
        pen.text(x, top + 15 * k, line, bold=True, anchor=CENTRE)
    pen.text(x, top + 16.5 * len(lines), "on" if on else "off", 12, colour, anchor=CENTRE)
    scene.explain(gain, glossary.GAIN)


def paint_orienting_wires(pen: Pen, scene: Scene, layout: Layout) -> None:
    frame = scene.frame
    theme = pen.theme
    f2, f1, f0, _, orienting, _ = layout
    idle = theme.idle_wire
    silent = not frame.presentation
    y = f1.center().y()
    pen.wire([(f1.right(), y), (orienting.left(), y)], idle, inhibits=True, silent=silent)
    x, y = orienting.center().x(), f0.center().y()
    if orienting.bottom() > f0.top():
        pen.wire([(f0.right(), y), (orienting.left() - 1, y)], idle, silent=silent)
    else:
        pen.wire([(f0.right(), y), (x, y), (x, orienting.bottom() + 1)], idle, silent=silent)
        if frame.presentation and frame.display.intersects:
            size = f"|{frame.display.symbols.input}| = {frame.presentation.I.sum():.4g}"
            pen.text(x + 9, (y + orienting.bottom()) / 2, size, colour=theme.muted)

    x, y = f2.right() - 22, _between_fields(layout)
    route = [(x, orienting.top()), (x, f2.bottom())]
    if frame.phase is Phase.RESET and frame.active is not None:
        pen.wire(route, theme.reset, 3, inhibits=True, pulse=scene.during(Phase.RESET))
        label = f"{len(frame.inhibited):,} resets" if frame.resets_many else f"reset {frame.active + 1}"
        pen.verdict(x - 10, y, label, False, 12, anchor=RIGHT)
    else:
        pen.wire(route, idle, inhibits=True, silent=True)
        pen.text(x - 10, y, "no reset" if frame.passed else "reset", colour=theme.muted, anchor=RIGHT)
    _explain_wire(scene, layout, x - 74, glossary.RESET)
