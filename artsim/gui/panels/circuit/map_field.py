"""The teacher's side: the map field or class layer, ARTb where there is one, and match tracking."""

from itertools import accumulate

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.numbers import counted, match_text, vigilance_text
from artsim.core.search import Verdict
from artsim.core.supervision import SupervisedNetwork, supervised
from artsim.gui.painting.lettering import RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels import glossary
from artsim.gui.panels.circuit.layout import Layout
from artsim.gui.panels.circuit.verdicts import is_wrong_class
from artsim.narration.naming import answer_name, class_name, node_name, quoted
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

_ROW = 32
_NAME_WIDTH = 78
_NARROWEST_NODE = 74
_WIDEST_NODE = 140


def _predicted(frame: Frame) -> int | None:
    """The node that the active category turns on. The uncommitted one takes whichever is taught."""
    if not frame.expects or frame.active is None:
        return None
    network = supervised(frame.network)
    return int(network.links[frame.active]) if frame.active < network.count else frame.taught


def _needed_width(name: str) -> float:
    return min(_WIDEST_NODE, text_width(name, 12, True) + 28)


def _nodes_that_fit(
    frame: Frame, network: SupervisedNetwork, count: int, width: float, first: tuple[int | None, ...]
) -> list[int]:
    """All the nodes if their names fit. Otherwise those in `first`, then the lowest-numbered."""
    needs = accumulate(_needed_width(node_name(frame, network, node)) for node in range(count))
    if all(needed <= width for needed in needs):
        return list(range(count))
    places = max(2, int(width // (_NARROWEST_NODE + 30 * network.outputs.is_continuous)))
    wanted = dict.fromkeys(node for node in (*first, *range(min(count, places))) if node is not None)
    return sorted(list(wanted)[:places])


def _node_rects(room: QRectF, names: list[str]) -> list[QRectF]:
    """Each node gets what its name needs, and an equal part of what is left over or lacking."""
    needs = [_needed_width(name) for name in names]
    spare = (room.width() - sum(needs)) / max(1, len(names))
    scale = min(1, room.width() / max(1, sum(needs)))
    widths = [min(_WIDEST_NODE, need * scale + max(0, spare)) for need in needs]
    lefts = accumulate(widths, initial=room.left())
    return [
        QRectF(left, room.top(), width - 4, room.height()) for left, width in zip(lefts, widths, strict=False)
    ]


def paint_teacher(pen: Pen, scene: Scene, layout: Layout, sender: QRectF | None) -> None:
    frame = scene.frame
    theme = pen.theme
    area = layout.teacher
    # ARTb has searched and learned by the time that ARTa begins.
    network = supervised(frame.presentation.after if frame.presentation else frame.network)
    field = QRectF(area.left(), area.bottom() - _ROW, area.width(), _ROW)
    pen.box(field, theme.panel, radius=10)
    title = "Map field" if network.artb else "Classes"
    name_end = pen.text(field.left() + 12, field.center().y(), title, 13, bold=True)
    scene.explain(field, glossary.MAP_FIELD)

    taught = frame.taught
    predicted = _predicted(frame)
    count = network.artb.count if network.artb else network.outputs.labels
    room = field.adjusted(name_end + 8 - field.left(), 4, -2, -4)
    nodes = _nodes_that_fit(frame, network, count, room.width(), first=(taught, predicted))
    if left_out := count - len(nodes):
        more = f"+{left_out:,}"
        pen.text(room.right() - 6, room.center().y(), more, colour=theme.muted, anchor=RIGHT)
        room.setRight(room.right() - text_width(more) - 8)
    names = [node_name(frame, network, node) for node in nodes]
    chips = dict(zip(nodes, _node_rects(room, names), strict=True))
    shown = frame.presentation
    shares = (
        network.scores(shown.values[None], None)[0]
        if shown and shown.is_probe and frame.model.sums_classes
        else None
    )
    for node, chip in chips.items():
        name = node_name(frame, network, node) + ("" if shares is None else f" {shares[node]:.0%}")
        colour_index = node if network.outputs.is_continuous else max(0, int(network.node_classes()[node]))
        _paint_node(
            pen,
            scene,
            chip,
            name,
            colour_index,
            node == taught,
            node == predicted,
            taught in (None, predicted),
        )

    if network.artb and area.height() > _ROW:
        _paint_artb(pen, scene, QRectF(area.left(), area.top(), area.width(), _ROW - 6), count)
        if taught is not None:
            x = chips[taught].center().x()
            pen.wire([(x, area.top() + _ROW - 6), (x, chips[taught].top())], theme.ink, 2)
    wire_end = area.left()
    if sender and predicted is not None:
        start = sender.center().x()
        end = chips[predicted].center().x()
        y = field.bottom() + 12
        route = [(start, layout.f2.top()), (start, y), (end, y), (end, chips[predicted].bottom())]
        pen.wire(
            route if abs(start - end) > 2 else route[::3], theme.ink, 2, pulse=scene.during(Phase.EXPECT)
        )
        wire_end = max(start, end)
    _paint_tracking(pen, scene, layout, wire_end)


def _paint_node(
    pen: Pen,
    scene: Scene,
    chip: QRectF,
    name: str,
    colour_index: int,
    taught: bool,
    predicted: bool,
    agrees: bool,
) -> None:
    frame = scene.frame
    theme = pen.theme
    is_tested = (
        frame.attempt is not None and frame.passed is not None and frame.attempt.verdict is not Verdict.RESET
    )
    verdict = agrees if predicted and is_tested else None
    line = theme.verdict(verdict) if predicted else theme.ink if taught else theme.hairline
    fill = theme.tint(verdict) if verdict is not None else theme.off if taught else theme.window
    pen.box(chip, fill, line, 6, 2 if predicted else 1)
    x, y = chip.left() + 11, chip.center().y()
    if verdict is None:
        pen.circle(x, y, 4.5, theme.category(colour_index))
    else:
        pen.sign(x, y, 7, verdict)
    title = first_fitting(chip.width() - 24, f"{name} (taught)", bold=True) if taught else ""
    pen.text(x + 9, y, title or name, bold=taught or predicted, room=chip.width() - 23)
    roles = [
        role for role, holds in (("taught", taught), ("predicted by the active category", predicted)) if holds
    ]
    scene.explain(chip, f"{name}: {' and '.join(roles)}" if roles else name)


def _artb_search(frame: Frame, shown: Presentation) -> list[str]:
    """ARTb's whole search in a line, longest first: its input, its resets, and the category that takes it."""
    network = supervised(shown.before)
    if not network.artb or frame.taught is None:
        answer = f"No target. The answer is {quoted(answer_name(frame, shown))}"
        return [answer, "No target"] if frame.is_last_step else ["No target"]
    search = network.artb.explain(network.outputs.table[shown.label])
    outcome = f"{'new category' if search.is_new else 'category'} {search.winner + 1}"
    resets = f"{counted(len(search.resets), 'reset')}, then " if len(search.resets) else ""
    story = f"target {quoted(class_name(frame, shown.label))}: {resets}{outcome}"
    if search.is_new:
        return [story, outcome]
    rho = search.rules.rho
    match = match_text(float(np.append(search.M, 1)[search.winner]), rho)
    return [f"{story}, match {match} ≥ {vigilance_text(rho)}", story, outcome]


def _paint_artb(pen: Pen, scene: Scene, area: QRectF, count: int) -> None:
    theme = pen.theme
    shown = scene.frame.presentation
    left = area.left() + _NAME_WIDTH + 4
    y = area.center().y()
    pen.box(area, theme.panel, radius=10)
    pen.text(area.left() + 12, y, "ARTb", 13, bold=True)
    scene.explain(area, glossary.ARTB)
    texts = _artb_search(scene.frame, shown) if shown else [f"{counted(count, 'category')} of targets"]
    pen.text(
        left, y, first_fitting(area.right() - left - 6, *texts), colour=theme.ink if shown else theme.muted
    )


def _paint_tracking(pen: Pen, scene: Scene, layout: Layout, free_from: float) -> None:
    frame = scene.frame
    theme = pen.theme
    x = layout.teacher.right() - 5
    top = layout.teacher.bottom()
    bottom = layout.orienting.top() + 2
    scene.explain(QRectF(x - 6, top, 12, bottom - top), glossary.MATCH_TRACKING)
    if not is_wrong_class(frame):
        pen.wire([(x, top), (x, bottom)], theme.idle_wire, silent=True)
        return
    pen.wire([(x, top), (x, bottom)], theme.reset, 2.5, pulse=scene.during(Phase.RESET, 0, 0.5))
    labels = ("match tracking", "tracking") if frame.gauge_after.is_tracked else ("wrong class",)
    pen.text(
        x - 8, top + 9, first_fitting(x - 14 - free_from, *labels, bold=True), 12, theme.reset, True, RIGHT
    )
