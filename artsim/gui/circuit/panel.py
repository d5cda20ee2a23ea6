"""Lays the circuit out, and draws its wires and gain control."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSpinBox

from artsim.core.numbers import subscript
from artsim.gui import glossary
from artsim.gui.circuit.f0 import paint_f0
from artsim.gui.circuit.f1 import paint_f1
from artsim.gui.circuit.f2 import is_crowded, paint_f2
from artsim.gui.circuit.orienting import paint_orienting
from artsim.gui.drawing.panel import Panel
from artsim.gui.drawing.pen import CENTRE, RIGHT, Pen, clamp, text_width
from artsim.gui.drawing.scene import Scene
from artsim.gui.session import Session
from artsim.sim.steps import Phase


class Layout(NamedTuple):
    f2: QRectF
    f1: QRectF
    f0: QRectF
    gain: QRectF
    orienting: QRectF

    @classmethod
    def of(cls, area: QRectF) -> "Layout":
        width, height = area.width(), area.height()
        margin, gain_width, gap = (16, 64, 24) if width > 560 else (10, 40, 14)
        f0_height, rise = clamp(height * 0.095, 28, 64), clamp(height * 0.05, 16, 36)
        wires = clamp(height * 0.085, 26, 56)
        fields = height - 24 - f0_height - rise - wires
        orienting_width = clamp(width * 0.26, 128, 220)

        f2 = QRectF(margin, 12, width - 2 * margin, fields * 0.48)
        left = margin + gain_width + gap
        f1 = QRectF(left, f2.bottom() + wires, f2.right() - orienting_width - gap - left, fields * 0.52)
        f0 = QRectF(left, f1.bottom() + rise, f1.width(), f0_height)
        gain_height = 62 if gain_width > 50 else 44
        gain = QRectF(margin, f1.center().y() - gain_height / 2, gain_width, gain_height)
        orienting = QRectF(f2.right() - orienting_width, f1.top(), orienting_width, f1.height())
        if f1.height() < 184:
            orienting.setBottom(f0.bottom())
        return cls(f2, f1, f0, gain, orienting)


class CircuitPanel(Panel):
    moving_in = tuple(Phase)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Circuit")
        self.finder = QSpinBox(self, prefix="Go to ")
        self.finder.setSpecialValueText("Go to number")
        self.finder.setKeyboardTracking(False)
        self.finder.setObjectName("small")
        self.finder.setAccessibleName("Go to category")
        self.finder.setToolTip("Type a category's number to light it in every panel.")
        self.finder.valueChanged.connect(lambda number: session.pin(number - 1 if number else None))
        session.moved.connect(self._place_finder)
        self.finder.hide()

    def _place_finder(self) -> None:
        f2, zoom, frame = Layout.of(self.area).f2, self.session.zoom, self.session.frame
        self.finder.setVisible(is_crowded(f2, frame.nodes))
        self.finder.setMaximum(max(frame.network.count, self.finder.value()))
        self.finder.setGeometry(*(round(v * zoom) for v in (f2.right() - 130, f2.top() + 6, 118, 24)))

    def resizeEvent(self, event: object) -> None:
        self._place_finder()

    def paint(self, pen: Pen, scene: Scene) -> None:
        layout = Layout.of(self.area)
        sender = paint_f2(pen, scene, layout.f2)
        paint_f0(pen, scene, layout.f0)
        _paint_gain(pen, scene, layout)
        paint_orienting(pen, scene, layout.orienting)
        _paint_orienting_wires(pen, scene, layout)
        paint_f1(pen, scene, layout.f1, lambda slot: _paint_loop(pen, scene, layout, sender, slot))


def _paint_loop(
    pen: Pen, scene: Scene, layout: Layout, sender: QRectF | None, slot: tuple[float, float]
) -> None:
    """The wires F0 → F1 → F2 → F1. `slot` is where the expectation arrives."""
    frame, theme, (f2, f1, f0, *_) = scene.frame, pen.theme, layout
    resonates = frame.passed is True
    live = theme.resonance if resonates else theme.ink
    y = (f2.bottom() + f1.top()) / 2

    x = f1.left() + min(52, f1.width() / 5)
    colour, width = (theme.ink, 2) if frame.presentation else (theme.idle_wire, 1.5)
    pen.wire(
        [(x, f0.top()), (x, f1.bottom() + 1)],
        colour,
        "excites",
        width,
        pulse=scene.during(Phase.PRESENT, 0.3),
    )

    x = f1.left() + 22
    rising = frame.phase is Phase.CHOOSE or resonates
    pulse = min(scene.during(Phase.CHOOSE, 0, 0.5), scene.during(Phase.RESONATE, 0, 0.5))
    pen.wire(
        [(x, f1.top()), (x, f2.bottom() + 1)],
        live if rising else theme.idle_wire,
        "excites",
        2 if rising else 1.5,
        pulse=pulse,
    )
    scene.explain(QRectF(x - 8, f2.bottom(), 80, f1.top() - f2.bottom()), glossary.BOTTOM_UP)

    end, label = slot[0], "top-down"
    if sender is None or frame.active is None or not frame.expects:
        start = end
        pen.wire([(end, f2.bottom()), slot], theme.idle_wire, "excites", silent=True)
    else:
        start, bend = sender.center().x(), f2.bottom() + (f1.top() - f2.bottom()) * 0.24
        route = [(start, sender.bottom()), (start, bend), (end, bend), slot]
        pulse = min(scene.during(Phase.EXPECT), scene.during(Phase.RESONATE, 0.5, 1))
        pen.wire(
            route if abs(start - end) > 2 else [(end, sender.bottom()), slot], live, "excites", 2, pulse=pulse
        )
        label += f" {frame.model.symbols.template}{subscript(frame.active + 1)}"
    y += 4
    if x + 8 + text_width("bottom-up") < end - 6:
        pen.text(x + 8, y, "bottom-up", colour=theme.ink if rising else theme.muted)
    pen.text(end + 9, y, label, colour=theme.ink if frame.expects else theme.muted)
    scene.explain(QRectF(end - 8, f2.bottom(), 90, f1.top() - f2.bottom()), glossary.TOP_DOWN)


def _paint_gain(pen: Pen, scene: Scene, layout: Layout) -> None:
    frame, theme, (f2, f1, f0, gain, _) = scene.frame, pen.theme, layout
    x, y, on = gain.center().x(), gain.center().y(), frame.gain_on
    pen.wire(
        [(f0.left(), f0.center().y()), (x, f0.center().y()), (x, gain.bottom() + 1)],
        theme.ink if on else theme.idle_wire,
        "excites",
        silent=not frame.presentation,
    )
    pen.wire([(x, f2.bottom()), (x, gain.top())], theme.idle_wire, "inhibits", silent=not frame.expects)
    pen.wire(
        [(gain.right(), y), (f1.left() - 1, y)],
        theme.ink if on else theme.idle_wire,
        "excites",
        silent=not on,
    )

    lit = scene.during(Phase.PRESENT) if on else 1 - scene.during(Phase.EXPECT)
    pen.box(gain, theme.window, theme.idle_wire, 8)
    with pen.layer(lit):
        pen.box(gain, None, theme.ink, 8, width=2)
    lines = ["Gain", "control"] if gain.width() > 50 else ["Gain"]
    top = y - 8 * len(lines)
    for k, line in enumerate(lines):
        pen.text(x, top + 15 * k, line, bold=True, anchor=CENTRE)
    pen.text(
        x, top + 16.5 * len(lines), "on" if on else "off", 12, theme.ink if on else theme.muted, anchor=CENTRE
    )
    scene.explain(gain, glossary.GAIN)


def _paint_orienting_wires(pen: Pen, scene: Scene, layout: Layout) -> None:
    frame, theme, (f2, f1, f0, _, orienting) = scene.frame, pen.theme, layout
    x, y, silent = orienting.center().x(), f0.center().y(), not frame.presentation
    pen.wire(
        [(f1.right(), f1.center().y()), (orienting.left(), f1.center().y())],
        theme.idle_wire,
        "inhibits",
        silent=silent,
    )
    if orienting.bottom() > f0.top():
        pen.wire([(f0.right(), y), (orienting.left() - 1, y)], theme.idle_wire, "excites", silent=silent)
    else:
        pen.wire(
            [(f0.right(), y), (x, y), (x, orienting.bottom() + 1)], theme.idle_wire, "excites", silent=silent
        )
        if frame.presentation:
            size = f"|{frame.model.symbols.input}| = {frame.presentation.I.sum():.4g}"
            pen.text(x + 9, (y + orienting.bottom()) / 2, size, colour=theme.muted)

    y, x = (f2.bottom() + f1.top()) / 2 + 4, orienting.right() - 22
    route = [(x, orienting.top()), (x, f2.bottom())]
    if frame.phase is Phase.RESET and frame.active is not None:
        pen.wire(route, theme.reset, "inhibits", 3, pulse=scene.during(Phase.RESET))
        label = f"{len(frame.inhibited):,} resets" if frame.resets_many else f"reset {frame.active + 1}"
        pen.verdict(x - 10, y, label, False, 12, anchor=RIGHT)
    else:
        pen.wire(route, theme.idle_wire, "inhibits", silent=True)
        pen.text(x - 10, y, "no reset" if frame.passed else "reset", colour=theme.muted, anchor=RIGHT)
    scene.explain(QRectF(x - 70, f2.bottom(), 80, f1.top() - f2.bottom()), glossary.RESET)
