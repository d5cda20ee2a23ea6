"""The teacher's side: the map field or class layer, ARTb where there is one, and match tracking."""

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.choosing import NO_CLASS
from artsim.core.numbers import counted, match_text, vigilance_text
from artsim.core.search import Verdict
from artsim.core.supervision import SupervisedNetwork
from artsim.gui import glossary
from artsim.gui.circuit.layout import Layout
from artsim.gui.drawing.pen import RIGHT, Pen, first_fitting
from artsim.gui.drawing.scene import Scene
from artsim.sim.frame import Frame
from artsim.sim.naming import answer_name, class_name, node_name, quoted
from artsim.sim.steps import Phase

_ROW, _NAME_WIDTH, _NARROWEST_NODE = 32, 78, 74


def _taught(frame: Frame) -> int | None:
    """The node that the teacher turns on."""
    shown = frame.presentation
    if (
        not shown
        or shown.is_probe
        or shown.label == NO_CLASS
        or not isinstance(shown.before, SupervisedNetwork)
    ):
        return None
    return shown.before.target(shown.label)


def _predicted(frame: Frame) -> int | None:
    """The node that the active category turns on. The uncommitted one takes whichever is taught."""
    network = frame.network
    if not frame.expects or frame.active is None or not isinstance(network, SupervisedNetwork):
        return None
    return int(network.links[frame.active]) if frame.active < network.count else _taught(frame)


def paint_teacher(pen: Pen, scene: Scene, layout: Layout, sender: QRectF | None) -> None:
    frame, theme, area = scene.frame, pen.theme, layout.teacher
    # ARTb has searched and learned by the time that ARTa begins.
    network = frame.presentation.after if frame.presentation else frame.network
    assert isinstance(network, SupervisedNetwork)
    field = QRectF(area.left(), area.bottom() - _ROW, area.width(), _ROW)
    pen.box(field, theme.panel, radius=10)
    pen.text(field.left() + 12, field.center().y(), "Map field" if network.artb else "Classes", 13, bold=True)
    scene.explain(field, glossary.MAP_FIELD)

    taught, predicted = _taught(frame), _predicted(frame)
    count = network.artb.count if network.artb else network.outputs.labels
    room = field.adjusted(_NAME_WIDTH + 4, 4, -6, -4)
    places = max(2, int(room.width() // (_NARROWEST_NODE + 30 * network.outputs.is_continuous)))
    wanted = dict.fromkeys(
        node for node in (taught, predicted, *range(min(count, places))) if node is not None
    )
    nodes, width = sorted(list(wanted)[:places]), min(132, room.width() / max(1, min(count, places)))
    chips = {
        node: QRectF(room.left() + k * width, room.top(), width - 4, room.height())
        for k, node in enumerate(nodes)
    }
    shown = frame.presentation
    shares = (
        network.scores(shown.values[None], None)[0]
        if shown and shown.is_probe and frame.model.sums_classes
        else None
    )
    for node, chip in chips.items():
        name = node_name(frame, network, node) + ("" if shares is None else f" {shares[node]:.0%}")
        hue = node if network.outputs.is_continuous else max(0, int(network.node_classes()[node]))
        _paint_node(
            pen, scene, chip, name, hue, node == taught, node == predicted, taught in (None, predicted)
        )

    if network.artb and area.height() > _ROW:
        _paint_artb(pen, scene, QRectF(area.left(), area.top(), area.width(), _ROW - 6), count)
        if taught is not None:
            x = chips[taught].center().x()
            pen.wire([(x, area.top() + _ROW - 6), (x, chips[taught].top())], theme.ink, 2)
    if sender and predicted is not None:
        start, end, y = sender.center().x(), chips[predicted].center().x(), field.bottom() + 12
        route = [(start, layout.f2.top()), (start, y), (end, y), (end, chips[predicted].bottom())]
        pen.wire(
            route if abs(start - end) > 2 else route[::3], theme.ink, 2, pulse=scene.during(Phase.EXPECT)
        )
    _paint_tracking(pen, scene, layout)


def _paint_node(
    pen: Pen, scene: Scene, chip: QRectF, name: str, hue: int, taught: bool, predicted: bool, agrees: bool
) -> None:
    frame, theme = scene.frame, pen.theme
    is_tested = (
        frame.attempt is not None and frame.passed is not None and frame.attempt.verdict is not Verdict.RESET
    )
    verdict = agrees if predicted and is_tested else None
    line = theme.verdict(verdict) if predicted else theme.ink if taught else theme.hairline
    fill = theme.tint(verdict) if verdict is not None else theme.off if taught else theme.window
    pen.box(chip, fill, line, 6, 2 if predicted else 1)
    x, y = chip.left() + 11, chip.center().y()
    if verdict is None:
        pen.circle(x, y, 4.5, theme.category(hue))
    else:
        pen.sign(x, y, 7, verdict)
    title = first_fitting(chip.width() - 24, f"{name} (taught)", bold=True) if taught else ""
    pen.text(x + 9, y, title or name, bold=taught or predicted, room=chip.width() - 23)
    roles = [
        role for role, holds in (("taught", taught), ("predicted by the active category", predicted)) if holds
    ]
    scene.explain(chip, f"{name}: {' and '.join(roles)}" if roles else name)


def _paint_artb(pen: Pen, scene: Scene, area: QRectF, count: int) -> None:
    """ARTb's whole search in a line: its input, its resets, and the category that takes the target."""
    frame, theme, shown, y = scene.frame, pen.theme, scene.frame.presentation, area.center().y()
    pen.box(area, theme.panel, radius=10)
    pen.text(area.left() + 12, y, "ARTb", 13, bold=True)
    scene.explain(area, glossary.ARTB)
    texts, left = [counted(count, "category") + " of targets"], area.left() + _NAME_WIDTH + 4
    if shown and isinstance(network := shown.before, SupervisedNetwork) and network.artb:
        if _taught(frame) is None:
            texts = (
                [f"No target. The answer is {quoted(answer_name(frame, shown))}"]
                if frame.is_last_step
                else ["No target"]
            )
        else:
            search = network.artb.explain(network.outputs.table[shown.label])
            target, rho = f"target {quoted(class_name(frame, shown.label))}", search.rules.rho
            resets = f"{counted(len(search.resets), 'reset')}, then " * bool(len(search.resets))
            outcome = f"{'new ' * search.is_new}category {search.winner + 1}"
            test = (
                f", match {match_text(float(np.append(search.M, 1)[search.winner]), rho)} "
                f"≥ {vigilance_text(rho)}"
            )
            texts = [
                f"{target}: {resets}{outcome}{test * (not search.is_new)}",
                f"{target}: {resets}{outcome}",
                outcome,
            ]
    pen.text(
        left, y, first_fitting(area.right() - left - 6, *texts), colour=theme.ink if shown else theme.muted
    )


def _paint_tracking(pen: Pen, scene: Scene, layout: Layout) -> None:
    frame, theme, x = scene.frame, pen.theme, layout.teacher.right() - 5
    route = [(x, layout.teacher.bottom()), (x, layout.orienting.top() + 2)]
    is_wrong = frame.phase is Phase.RESET and frame.attempt and frame.attempt.verdict is Verdict.WRONG_CLASS
    scene.explain(QRectF(x - 6, route[0][1], 12, route[1][1] - route[0][1]), glossary.MATCH_TRACKING)
    if not is_wrong:
        pen.wire(route, theme.idle_wire, silent=True)
        return
    pen.wire(route, theme.reset, 2.5, pulse=scene.during(Phase.RESET, 0, 0.5))
    label = "match tracking" if frame.gauge_after.is_tracked else "wrong class"
    pen.text(x - 8, layout.teacher.bottom() + 9, label, 12, theme.reset, True, RIGHT)
