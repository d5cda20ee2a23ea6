"""A frame's diagram. The model's architecture makes it from the frame's numbers and names."""

from dataclasses import replace

import numpy as np

from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.moment import History, MapNode, Moment, TargetSearch, Teaching, Viewpoint
from artsim.core.model import AnyModel
from artsim.core.numbers import short, vigilance_text
from artsim.core.supervision import supervised
from artsim.core.sweeps import Sweeping
from artsim.narration.naming import class_name, input_label, node_name
from artsim.narration.phrases import match_words
from artsim.narration.wording import wording_of
from artsim.sim.frame import Frame, weight_rows
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

_FEW_CATEGORIES = 3  # that are drawn in full, out of too many
_MOST_MAP_NODES = 4


def nodes_to_draw(frame: Frame, wanted: tuple[int, ...] = ()) -> tuple[int, ...]:
    """Every node, or of too many the winner, its nearest rivals and the uncommitted node.

    A category that the presentation makes is its uncommitted node, so that nothing shifts as it learns.
    """
    shown = frame.presentation
    count = (shown.before if shown else frame.network).count
    uncommitted = (count,) if count < frame.model.rules().capacity else ()
    if count <= architecture_of(frame.model).most_categories:
        return (*range(count), *uncommitted)
    if shown and frame.phase is not Phase.PRESENT:
        latest = frame.inhibited[::-1][:_FEW_CATEGORIES].tolist()
        waiting = shown.search.ranking[~np.isin(shown.search.ranking, frame.inhibited)]
        rivals = latest[:1] + waiting[:_FEW_CATEGORIES].tolist() + latest[1:]
    else:  # before the choice, these must not tell who wins
        rivals = list(range(count - _FEW_CATEGORIES, count))
    picks = [j for j in dict.fromkeys([frame.active, *wanted, *rivals]) if j is not None and j < count]
    return (*sorted(picks[:_FEW_CATEGORIES]), *uncommitted)


def has_history(model: AnyModel) -> bool:
    architecture = architecture_of(model)
    return architecture.needs_dynamics or isinstance(architecture.display, Sweeping)


def history_of(shown: Presentation) -> History:
    return History(
        shown.dynamics if architecture_of(shown.before.model).needs_dynamics else None, shown.sweeps
    )


def diagram_of(frame: Frame, viewpoint: Viewpoint, history: History) -> Diagram:
    """The network at the end of the frame's step."""
    nodes = nodes_to_draw(frame, viewpoint.wanted)
    return architecture_of(frame.model).diagram(_moment(frame, viewpoint, nodes, history))


def diagram_before(frame: Frame, viewpoint: Viewpoint, history: History) -> Diagram:
    """The same nodes as the step begins."""
    architecture = architecture_of(frame.model)
    nodes = nodes_to_draw(frame, viewpoint.wanted)
    if not frame.step_number:
        return architecture.diagram(_at_rest(frame, viewpoint, nodes))
    earlier = replace(frame, step_number=frame.step_number - 1)
    if earlier.active is not None and earlier.active not in nodes:
        earlier = replace(frame, step_number=0)
    return architecture.diagram(_moment(earlier, viewpoint, nodes, history))


def _at_rest(frame: Frame, viewpoint: Viewpoint, nodes: tuple[int, ...]) -> Moment:
    network = frame.network
    fraction = wording_of(frame.model).weight_text if viewpoint.writes_fractions else lambda _: None
    return Moment(
        viewpoint,
        network.weights,
        nodes,
        colours=tuple(map(frame.colour_index, nodes)),
        top_down=weight_rows(network, np.array(nodes)),
        bottom_up=weight_rows(network, np.array(nodes), bottom_up=True),
        largest_bottom_up=frame.largest_bottom_up,
        weight_text=lambda weight: fraction(weight) or short(weight, 3 if weight >= 0.01 else 5),
        rho=frame.rho,
        rho_text=vigilance_text(frame.rho),
        low=frame.gauge.low,
        low_text=frame.gauge.low_text,
        teaching=_map_field(frame, nodes) if frame.model.teacher else None,
    )


def _moment(frame: Frame, viewpoint: Viewpoint, nodes: tuple[int, ...], history: History) -> Moment:
    moment = _at_rest(frame, viewpoint, nodes)
    if not (shown := frame.presentation):
        return moment
    words = match_words(frame)
    is_reset = frame.phase is Phase.RESET and frame.step.attempt is not None
    holds_time = viewpoint.hides_future and frame.phase is Phase.EXPECT  # a reset comes sooner than resonance
    return replace(
        moment,
        rho=frame.gauge_after.rho,
        rho_text=frame.gauge_after.rho_text,
        teaching=moment.teaching and _with_teacher(frame, moment.teaching),
        phase=frame.phase,
        a=shown.a,
        input_name=input_label(frame, shown),
        search=shown.search,
        attempt=frame.step.attempt,
        resets=frame.step.inhibited + (is_reset and not frame.resets_many),
        choices=frame.choices,
        column=None if frame.active is None else shown.column(frame.active),
        comparison=frame.comparison,
        match_text=frame.gauge.match_text if words else "",
        ratio=words.ratio if words else "",
        history=history,
        time=shown.time_after(frame.step_number - holds_time) if history.dynamics else 0.0,
    )


def _map_field(frame: Frame, categories: tuple[int, ...]) -> Teaching:
    """ARTb has searched and learned by the time that ARTa begins."""
    network = supervised(frame.presentation.after if frame.presentation else frame.network)
    count = network.artb.count if network.artb else network.outputs.labels
    links = {j: int(network.links[j]) for j in categories if j < frame.network.count}
    picks = dict.fromkeys([frame.taught, *links.values(), *range(min(count, _MOST_MAP_NODES))])
    needed = len({frame.taught, *links.values()} - {None})
    numbers = sorted([node for node in picks if node is not None][: max(needed, _MOST_MAP_NODES)])
    colours = range(count) if network.outputs.is_continuous else network.node_classes().clip(0).tolist()
    return Teaching(
        tuple(MapNode(k, node_name(frame, network, k), colours[k]) for k in numbers),
        count - len(numbers),
        links,
    )


def _with_teacher(frame: Frame, teaching: Teaching) -> Teaching:
    shown = frame.presentation
    assert shown
    network = supervised(shown.before)
    if frame.taught is None:
        is_answered = shown.is_probe and frame.model.sums_classes and frame.phase is not Phase.PRESENT
        return teaching._replace(shares=network.scores(shown.values[None], None)[0] if is_answered else None)
    teaching = teaching._replace(target=class_name(frame, shown.label), taught=frame.taught)
    if not (artb := network.artb):
        return teaching
    target = network.outputs.table[shown.label]
    return teaching._replace(artb=TargetSearch(artb.model.f0(artb.scale.apply(target)), artb.explain(target)))
