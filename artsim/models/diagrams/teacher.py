"""A module with a teacher: ARTa, the map field, ARTb where the model has one, and match tracking."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Mark, Tone, Vector, Words
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import MapNode, Moment, Teaching
from artsim.core.diagram.parts import Card, Element, Link, Links, Node, Nodes, Region, Wire
from artsim.core.numbers import match_places, match_text, vigilance_text
from artsim.core.phase import Phase

if TYPE_CHECKING:
    from artsim.models.diagrams.module import Module

MOST_TAUGHT_CATEGORIES = 4

# Each pair has a grid for a wide panel, and one for a tall panel.
_WITH_ARTB = (
    Grid("""
            6  110+4  18    112+3  18    92+1  6  22+1  96+1  18+1  6  88+1  6
    22      .  ARTa   ARTa  ARTa   ARTa  ARTa  .  .     .     .     .  ARTb  .
    132+4   .  F0     .     F1     .     F2    .  .     map   .     .  F2b   .
    14      .  F0     .     F1     .     F2    .  .     map   .     .  .     .
    64+1    .  F0     .     F1     .     F2    .  .     map   .     .  F1b   .
    22      .  .      .     .      .     .     .  .     .     .     .  .     .
    62+1    .  test   test  test   test  test  .  .     .     .     .  F0b   .
    6       .  .      .     .      .     .     .  .     .     .     .  .     .
    """),
    Grid("""
            6  100+3  14    76+1  6  12+1  88+1  10  6  74+1  6
    22      .  ARTa   ARTa  ARTa  .  .     .     .   .  ARTb  .
    96+2    .  F0     .     F2    .  .     map   .   .  F2b   .
    14      .  .      .     F2    .  .     map   .   .  F2b   .
    56+1    .  F1     .     F2    .  .     map   .   .  F2b   .
    14      .  F1     .     F2    .  .     map   .   .  .     .
    76+1    .  F1     .     F2    .  .     map   .   .  F1b   .
    22      .  .      .     .     .  .     .     .   .  .     .
    84      .  test   test  test  .  .     .     .   .  F0b   .
    6       .  .      .     .     .  .     .     .   .  .     .
    """),
)
_WITH_CLASSES = (
    Grid("""
            6  110+4  18    120+4  18    92+1  6  28+1  100+1
    22      .  ARTa   ARTa  ARTa   ARTa  ARTa  .  .     F0b
    22      .  F0     .     F1     .     F2    .  .     F0b
    16      .  F0     .     F1     .     F2    .  .     .
    172+5   .  F0     .     F1     .     F2    .  .     map
    22      .  .      .     .      .     .     .  .     .
    62+1    .  test   test  test   test  test  .  .     .
    6       .  .      .     .      .     .     .  .     .
    """),
    Grid("""
            6  130+4  18    84+1  6  24+1  96+1
    22      .  ARTa   ARTa  ARTa  .  .     F0b
    24      .  F0     .     F2    .  .     F0b
    16      .  F0     .     F2    .  .     .
    60+2    .  F0     .     F2    .  .     map
    14      .  .      .     F2    .  .     map
    140+2   .  F1     .     F2    .  .     map
    22      .  .      .     .     .  .     .
    84      .  test   test  test  .  .     .
    6       .  .      .     .     .  .     .
    """),
)

_STAGES = {
    Phase.PRESENT: ("F0 F0b", "F0>F1 F0b>F1b", "F1 F1b", "F1b>F2b F2b", "teaches", "map"),
    Phase.CHOOSE: ("up F1", "F2 F0"),
    Phase.EXPECT: ("down predicts", "F1 map"),
    Phase.MATCH: ("F1", "F1>test", "test"),
    Phase.RESET: ("test", "reset", "F2"),
    Phase.RESONATE: ("test map", "F1 up", "F2 down predicts"),
    Phase.LEARN: ("F0 F1 F2",),
}
_TRACKING = ("map predicts", "tracking", "test", "reset", "F2")


def with_teacher(module: "Module[Any]", m: Moment, teaching: Teaching) -> Diagram:
    has_artb = bool(module.model.teacher and module.model.teacher.artb)
    elements = _arta(module, m, has_artb) | _map_field(m, teaching, has_artb)
    elements |= _artb(teaching) if has_artb else _label(teaching)
    stages = _TRACKING if m.is_wrong_class else _STAGES.get(m.phase, ())
    return Diagram(elements, _WITH_ARTB if has_artb else _WITH_CLASSES, stages)


def _arta(module: "Module[Any]", m: Moment, has_artb: bool) -> dict[str, Element]:
    orienting = module.orienting_card(m)
    meter = replace(module.meter(m), upcoming=_upcoming(m), verdict="")
    return {
        "ARTa": Region(
            "ARTa" if has_artb else "ART",
            "groups the inputs",
            covers=("F0", "F1", "F2", "test"),
            explanation="This module sorts the inputs into categories, each of which predicts one answer.",
        ),
        "F0": module.f0_card(m),
        "F1": module.f1_card(m),
        "F2": Nodes(
            "F2",
            (f"{module.choice_meaning} {module.symbols.choice}", module.choice_meaning),
            nodes=module.nodes(m),
            crowd=module.crowd(m),
            explanation="A node for each category. Its colour is that of the answer that it predicts.",
        ),
        "test": replace(orienting, figures=(meter,)),
        **module.wires(m),
        "up": replace(module.bottom_up_wire(m, "F1", at=0.3), label=""),
        "down": replace(module.top_down_wire(m, "F1", at=0.6), label=""),
    }


def _upcoming(m: Moment) -> Mark | None:
    """After match tracking, the category that will get past the raised vigilance."""
    search = m.search
    is_shown = m.is_wrong_class and not m.viewpoint.hides_future
    if not (is_shown and search and 0 <= search.winner < search.count):
        return None
    match = float(search.M[search.winner])
    return Mark(
        match, words=(f"will pass at {match:.{match_places(match)}f}", "will pass"), category=search.winner
    )


def _predicted(m: Moment, teaching: Teaching) -> int | None:
    """The node that the active category turns on. The uncommitted one takes whichever is taught."""
    return teaching.links.get(m.active, teaching.taught) if m.active is not None and m.expects else None


def _map_field(m: Moment, teaching: Teaching, has_artb: bool) -> dict[str, Element]:
    predicted = _predicted(m, teaching)
    judged = m.verdict if m.is_wrong_class or m.resonates else Tone.LIVE
    places = {node.number: place for place, node in enumerate(teaching.nodes)}
    links = teaching.links | ({} if predicted is None or m.active is None else {m.active: predicted})
    verdict: Words = ""
    note: tuple[str, ...] = ()
    if m.is_wrong_class:
        verdict = ("wrong answer", "wrong")
        note = ("no node gets", "both signals") if has_artb else ("not the class", "that is taught")
    elif m.resonates and teaching.taught is not None:
        verdict = ("right answer", "right")
        note = ("one node gets", "both signals") if has_artb else ("the class", "that is taught")
    tracks = m.search is None or m.search.rules.tracks
    label = ("match tracking", "tracking") if tracks else ("reset, no tracking", "no tracking")
    return {
        "map": Nodes(
            "Map field" if has_artb else "Classes",
            f"+{teaching.left_out:,}" if teaching.left_out else "",
            judged if verdict else Tone.IDLE,
            nodes=tuple(_map_node(node, teaching, predicted, judged) for node in teaching.nodes),
            holds_categories=False,
            verdict=verdict,
            note=note,
            keeps_room_for_verdict=True,
            explanation="A category is linked to one node here. If another is taught, it is reset.",
        ),
        "predicts": Links(
            "F2",
            "map",
            links=tuple(
                Link(m.nodes.index(j), places[node], judged if j == m.active and m.expects else Tone.IDLE)
                for j, node in links.items()
            ),
        ),
        "tracking": Wire(
            "map",
            "test",
            Tone.RESET if m.is_wrong_class else Tone.SILENT,
            label,
            starts_upright=True,
            width=3.0 if m.is_wrong_class and tracks else 1.5,
            explanation="Match tracking: after a wrong prediction, vigilance moves to that category's match, "
            "for this input only. With tracking off, the category is only passed over.",
        ),
    }


def _map_node(node: MapNode, teaching: Teaching, predicted: int | None, judged: Tone) -> Node:
    is_taught = node.number == teaching.taught
    is_predicted = node.number == predicted
    note: Words = "taught" if is_taught else "predicted" if is_predicted else ""
    if is_taught and is_predicted:
        note = ("taught, predicted", "both")
    if teaching.shares is not None:
        note = f"{teaching.shares[node.number]:.0%}"
    tone = judged if is_predicted else Tone.LIVE if is_taught else Tone.IDLE
    return Node(None, node.colour, node.name, note, tone, explanation=node.name)


def _teacher(teaching: Teaching, title: str, remark: str) -> Card:
    said = f"“{teaching.target}”" if teaching.target else "silent"
    return Card(title, remark, note=said, explanation="The teacher gives the right answer for this input.")


def _label(teaching: Teaching) -> dict[str, Element]:
    """Without ARTb, the teacher turns a class's node on directly."""
    return {
        "F0b": _teacher(teaching, "Teacher", ""),
        "teaches": Wire("F0b", "map", Tone.live_if(teaching.target)),
    }


def _artb(teaching: Teaching) -> dict[str, Element]:
    artb = teaching.artb
    tone = Tone.live_if(artb)
    b = artb.I if artb else np.zeros(2)
    rho = f"ρ = {vigilance_text(artb.search.rules.rho)}" if artb else ""
    return {
        "ARTb": Region(
            "ARTb",
            ("groups the targets", "targets"),
            covers=("F0b", "F1b", "F2b"),
            explanation="ARTb is a second module. It sorts the targets into categories, and each of those "
            "has a node in the map field.",
        ),
        "F0b": _teacher(teaching, "F0", "teacher"),
        "F1b": Card("F1", ("(b, 1 − b)", "b"), figures=(Vector(b, labels=()),)),
        "F2b": Nodes(
            "F2",
            rho,
            nodes=tuple(_target_node(node, teaching) for node in teaching.nodes),
            holds_categories=False,
        ),
        "F0b>F1b": Wire("F0b", "F1b", tone),
        "F1b>F2b": Wire("F1b", "F2b", tone),
        "teaches": Links(
            "F2b",
            "map",
            links=tuple(
                Link(place, place, Tone.LIVE if node.number == teaching.taught else Tone.IDLE)
                for place, node in enumerate(teaching.nodes)
            ),
        ),
    }


def _target_node(node: MapNode, teaching: Teaching) -> Node:
    k = node.number
    value: Words = ""
    if teaching.artb:
        search = teaching.artb.search
        match = match_text(float(search.M[k]), search.rules.rho) if k < search.count else ""
        value = (f"match {match}", match) if match else "new"
    tone = Tone.LIVE if k == teaching.taught else Tone.IDLE
    return Node(k, node.colour, value, tone=tone, explanation=f"Category {k + 1} of ARTb: {node.name}")
