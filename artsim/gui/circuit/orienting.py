"""The orienting subsystem: the match on a gauge, against vigilance."""

from PySide6.QtCore import QRectF

from artsim.core.numbers import match_text, vigilance_text
from artsim.gui import glossary
from artsim.gui.drawing.pen import CENTRE, RIGHT, Pen, clamp, first_fitting, text_width
from artsim.gui.drawing.scene import Scene
from artsim.gui.drawing.theme import faded, mix
from artsim.sim.steps import Phase

_MOST_SEGMENTS = 40


def paint_orienting(pen: Pen, scene: Scene, area: QRectF) -> None:
    frame, theme = scene.frame, pen.theme
    judged = min(scene.during(Phase.RESET, 0, 0.5), scene.during(Phase.RESONATE, 0, 0.5))
    colour = mix(theme.ink, theme.verdict(frame.passed), judged)
    pen.box(area, mix(theme.panel, theme.tint(frame.passed), judged), radius=10)
    scene.explain(area, glossary.ORIENTING)
    left, right, is_tall = area.left() + 12, area.right() - 12, area.height() >= 170
    room = right - left

    def at(share: float) -> float:
        return area.top() + 18 + (area.height() - 36) * share

    pen.text(
        left,
        at(0),
        first_fitting(room, "Orienting subsystem", "Orienting", size=13, bold=True),
        13,
        bold=True,
    )

    filled = scene.during(Phase.MATCH, 0.4, 1)
    attempt, comparison = frame.attempt, frame.comparison
    y, ratio = at(0.23), comparison.ratio if comparison else ""
    value = match_text(attempt.match, frame.rho) if attempt and comparison else "–"
    if text_width(ratio, 12, True) + text_width(value, 24, True) > room - 6:
        ratio = ""
    free = room - 6 - max(text_width("match"), text_width(ratio, 12, True))
    size = next((size for size in (28, 24, 20, 16, 13) if text_width(value, size, True) <= free), 11)
    pen.text(left, y - 8 * bool(ratio), "match", colour=theme.muted)
    with pen.layer(filled):
        pen.text(left, y + 9, ratio, bold=True)
        pen.text(right, y, value, size, colour if comparison else theme.idle_wire, True, RIGHT)

    gauge = QRectF(left, at(0.56 if is_tall else 0.68) - 9, room, 20 if is_tall else 14)
    level = clamp(attempt.match, 0, 1) * filled if attempt and comparison else 0
    segments = (
        comparison.segments
        if comparison and comparison.segments and comparison.segments <= _MOST_SEGMENTS
        else 1
    )
    for fill, share in ((faded(colour, 0.16), 1), (colour, level)):
        with pen.layer(clip=pen.snapped(gauge.adjusted(0, 0, (share - 1) * room, 0))):
            for k in range(segments):
                pen.box(
                    QRectF(
                        left + k * room / segments,
                        gauge.top(),
                        room / segments - (segments > 1),
                        gauge.height(),
                    ),
                    fill,
                    radius=1.5,
                )
    x, label = left + frame.rho * room, f"ρ = {vigilance_text(frame.rho)}"
    pen.box(QRectF(x - 2, gauge.top() - 5, 4, gauge.height() + 10), theme.ink, theme.tint(frame.passed), 1)
    half = min(room, text_width(label, 12, True)) / 2
    pen.text(
        clamp(x, left + half, right - half), gauge.top() - 14, label, bold=True, anchor=CENTRE, room=room
    )
    scene.explain(gauge.adjusted(0, -22, 0, 6), glossary.VIGILANCE)
    if is_tall:
        pen.text(left, gauge.bottom() + 11, "0", 11, theme.muted)
        pen.text(right, gauge.bottom() + 11, "1", 11, theme.muted, anchor=RIGHT)

    with pen.layer(judged):
        if frame.passed is not None:
            text = "Resonance" if frame.passed else "Reset"
            pen.verdict(left, at(0.875 if is_tall else 1), text, frame.passed, 16 if room > 130 else 14)
    if comparison and is_tall:
        with pen.layer(filled):
            size = 12 if text_width(comparison.demand) <= room else 11
            pen.text(
                left,
                at(1),
                first_fitting(room + 8, comparison.demand, comparison.demand.split(",")[0], size=size),
                size,
            )
