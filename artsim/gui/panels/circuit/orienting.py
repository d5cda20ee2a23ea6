"""The orienting subsystem: the match on a gauge, against vigilance."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting, fitting_size, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded, mix
from artsim.gui.panels import glossary
from artsim.gui.panels.circuit.verdicts import is_wrong_class, verdict_word
from artsim.narration.phrases import match_words
from artsim.narration.wording import Caption
from artsim.sim.steps import Phase

_MOST_SEGMENTS = 40
# Where the title, the match, the gauge and the verdict go, as shares of the height, by the least height.
_ROWS = {170: (0, 0.23, 0.56, 0.875), 120: (0, 0.25, 0.71, 1), 0: (None, 0, 0.6, 1)}


def paint_orienting(pen: Pen, scene: Scene, area: QRectF) -> None:
    frame = scene.frame
    theme = pen.theme
    judged = min(scene.during(Phase.RESET, 0, 0.5), scene.during(Phase.RESONATE, 0, 0.5))
    colour = mix(theme.ink, theme.verdict(frame.passed), judged)
    pen.box(area, mix(theme.panel, theme.tint(frame.passed), judged), radius=10)
    scene.explain(area, glossary.ORIENTING)
    body = area.adjusted(12, 16, -12, -16)
    is_tall = area.height() >= max(_ROWS)
    title, *shares = next(rows for least, rows in _ROWS.items() if area.height() >= least)
    match_y, gauge_y, verdict_y = (body.top() + body.height() * (share or 0) for share in shares)
    left = body.left()
    room = body.width()

    if title is not None:
        name = first_fitting(room, "Orienting subsystem", "Orienting", size=13, bold=True)
        pen.text(left, body.top() + 2, name, 13, bold=True)
    _paint_match(pen, scene, left, match_y, room, colour, is_roomy=area.height() >= 140)
    _paint_gauge(pen, scene, QRectF(left, gauge_y - 8, room, 20 if is_tall else 13), colour, is_tall)
    if frame.passed is not None:
        with pen.layer(judged):
            size = int(clamp(room / 8, 13, 16))
            pen.verdict(left, verdict_y, verdict_word(frame).capitalize(), frame.passed, size)
    if (words := match_words(frame)) and is_tall:
        demand = Caption("raised by tracking", "") if frame.gauge.is_tracked else words.demand
        demand = Caption("although it passes", "") if is_wrong_class(frame) else demand
        size = 12 if text_width(demand.full) <= room else 11
        with pen.layer(scene.during(Phase.MATCH, 0.4, 1)):
            pen.text(left, body.bottom(), first_fitting(room + 6, *demand, size=size), size)


def _paint_match(
    pen: Pen, scene: Scene, left: float, y: float, room: float, colour: QColor, is_roomy: bool
) -> None:
    comparison = match_words(scene.frame)
    value, ratio = (scene.frame.gauge.match_text, comparison.ratio) if comparison else ("–", "")
    if not is_roomy or text_width(ratio, 12, True) + text_width(value, 24, True) > room - 6:
        ratio = ""
    free = room - 6 - max(text_width("match"), text_width(ratio, 12, True))
    sizes = (28, 24, 20, 16, 13) if is_roomy else (19, 16, 13)
    size = fitting_size(free, value, *sizes, 11)
    pen.text(left, y - 8 * bool(ratio), "match", colour=pen.theme.muted)
    with pen.layer(scene.during(Phase.MATCH, 0.4, 1)):
        pen.text(left, y + 9, ratio, bold=True)
        pen.text(
            left + room, y, value, size, colour if comparison else pen.theme.idle_wire, True, RIGHT, free
        )


def _paint_gauge(pen: Pen, scene: Scene, gauge: QRectF, colour: QColor, with_ends: bool) -> None:
    frame = scene.frame
    theme = pen.theme
    match = frame.attempt.match if frame.attempt and frame.comparison else 0
    # Where all that matters happens just below 1, the gauge shows only that stretch.
    lowest = frame.display.lowest_vigilance
    lowest = lowest if 0.5 <= lowest <= frame.rho else 0

    if lowest and not with_ends:  # they must be labelled, and there is no room beneath
        y = gauge.center().y()
        pen.text(gauge.right(), y, "1", 11, theme.muted, anchor=RIGHT)
        gauge = gauge.adjusted(
            pen.text(gauge.left(), y, f"{lowest:g}", 11, theme.muted) + 4 - gauge.left(), 0, -10, 0
        )
    left = gauge.left()
    width = gauge.width()

    def share(value: float) -> float:
        return clamp((value - lowest) / (1 - lowest), 0, 1)

    steps = frame.comparison.segments if frame.comparison and not lowest else None
    segments = steps if steps and steps <= _MOST_SEGMENTS else 1
    for fill, filled in (
        (faded(colour, 0.16), 1),
        (colour, share(match) * scene.during(Phase.MATCH, 0.4, 1)),
    ):
        with pen.layer(clip=pen.snapped(gauge.adjusted(0, 0, (filled - 1) * width, 0))):
            for k in range(segments):
                segment = QRectF(left + k * width / segments, gauge.top(), width / segments, gauge.height())
                pen.box(segment.adjusted(0, 0, -(segments > 1), 0), fill, radius=1.5)

    before = frame.gauge
    after = frame.gauge_after
    moved = scene.during(Phase.RESET, 0.4, 1)
    x = left + width * share(before.rho + (after.rho - before.rho) * moved)
    if after.is_tracked:  # the baseline, from which the mark has been pushed
        start = left + width * share(frame.rho)
        pen.box(QRectF(start - 1, gauge.top() - 4, 2, gauge.height() + 8), theme.idle_bar)
        pen.box(QRectF(min(start, x), gauge.top() - 4, abs(x - start), 1.5), theme.idle_bar)
    pen.box(QRectF(x - 2, gauge.top() - 5, 4, gauge.height() + 10), theme.ink, theme.tint(frame.passed), 1)
    label = f"ρ = {(after if moved else before).rho_text}"
    half = min(width, text_width(label, 12, True)) / 2
    pen.text(
        clamp(x, left + half, left + width - half), gauge.top() - 13, label, 12, None, True, CENTRE, width
    )
    if before.low is not None:
        low = left + width * share(before.low)
        pen.box(QRectF(low - 1, gauge.top() - 2, 2, gauge.height() + 7), theme.ink)
        label = f"low {before.low_text}"
        half = text_width(label, 11, True) / 2
        x = clamp(low, left + half + 12, left + width - half - 12)
        pen.text(x, gauge.bottom() + 12, label, 11, None, True, CENTRE)
    scene.explain(gauge.adjusted(0, -22, 0, 6), glossary.VIGILANCE)
    if with_ends:
        pen.text(left, gauge.bottom() + 11, f"{lowest:g}", 11, theme.muted)
        pen.text(left + width, gauge.bottom() + 11, "1", 11, theme.muted, anchor=RIGHT)
