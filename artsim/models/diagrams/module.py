"""What the diagrams of all ART modules share: F0, the nodes of F2, the vigilance test and the reset."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.diagram.architecture import Architecture, D
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Figure, Line, Mark, Meter, Plot, Tone, Vector, Words
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Card, Crowd, Element, Node, Nodes, Wire
from artsim.core.geometry import in_plane
from artsim.core.model import AnyModel
from artsim.core.numbers import counted, exact, places_apart, subscript
from artsim.core.phase import Phase
from artsim.models.diagrams.teacher import MOST_TAUGHT_CATEGORIES, with_teacher

F0_EXPLANATION = "F0 holds the input, unchanged for the whole search."
_VERDICTS = {Tone.RESET: "Reset", Tone.RESONANCE: "Resonance"}


def _badge_over(polygon: Floats, j: int) -> Mark:
    x, y = polygon[np.argmax(polygon[:, 1])].tolist()
    return Mark(x, y, category=j)


class Module(Architecture[D]):
    """With a teacher it becomes ARTa, and shows its F1 in brief."""

    match_name = "match"
    lowest_match_means = ""
    choice_rule: Words = "the largest wins"
    choice_meaning = "choice"

    def __init__(self, model: AnyModel) -> None:
        super().__init__(model)
        self.model = model
        self.symbols = self.display.symbols
        if model.teacher:
            self.most_categories = MOST_TAUGHT_CATEGORIES
            self.has_synapses = False

    def diagram(self, m: Moment) -> Diagram:
        return with_teacher(self, m, m.teaching) if m.teaching else self.alone(m)

    @abstractmethod
    def alone(self, m: Moment) -> Diagram:
        """The module without a teacher."""

    # F0 and F1

    def input(self, m: Moment) -> Floats:
        return np.zeros(self.model.components) if m.a is None else self.model.f0(m.a)

    def f0_card(self, m: Moment) -> Card:
        """The input as it comes: a point among the categories' shapes, or a vector."""
        figure = self._plane(m) or Vector(self.input(m), m.viewpoint.input_top)
        return Card("F0", m.input_name or "no input", figures=(figure,), explanation=F0_EXPLANATION)

    def f1_card(self, m: Moment) -> Card:
        I = self.input(m)
        top = m.viewpoint.input_top
        figures = (Vector(I, top, caption=f"input {self.symbols.input}"), self._expectation(m))
        explanation = "F1 holds the input, and meets the weights that the active category sends down."
        return Card("F1", "compares", self.f1_tone(m), figures=figures, explanation=explanation)

    def f1_tone(self, m: Moment) -> Tone:
        return Tone.RESONANCE if m.resonates else Tone.IDLE

    def _expectation(self, m: Moment) -> Vector:
        w = m.top_down[m.active_row] if m.expects else np.zeros(self.model.components)
        name = self.template_name(m)
        return Vector(
            w, m.viewpoint.input_top, category=m.active, share=w, caption=(f"expected {name}", name)
        )

    def template_name(self, m: Moment) -> str:
        return self.symbols.template + (subscript(m.active + 1) if m.active is not None and m.expects else "")

    def _plane(self, m: Moment) -> Plot | None:
        """The shapes of the categories on show, and the input. Only points have a plane."""
        axes = m.viewpoint.axes
        categories = [j for j in m.nodes if j < m.count]
        outlines = self.display.outlines(m.W[:, categories], axes) if axes else None
        if not axes or outlines is None:
            return None
        lines = [
            Line(polygon, j, Tone.LIVE if j == m.active else Tone.IDLE, is_filled=True)
            for j, polygon in zip(categories, outlines.polygons, strict=True)
        ]
        marks = [_badge_over(polygon, j) for j, polygon in zip(categories, outlines.polygons, strict=True)]
        if m.a is not None:
            marks.append(Mark(*in_plane(m.a, axes).tolist()))
        return Plot(tuple(lines), tuple(marks), is_square=True, is_framed=True)

    # F2

    def activities(self, m: Moment) -> Floats:
        """Of every node, from 0 to 1."""
        activities = np.zeros(m.count + 1)
        if len(m.choices):
            activities[: len(m.choices)] = self.display.bar_heights(m.choices)
        return activities

    def nodes(self, m: Moment) -> tuple[Node, ...]:
        activities = self.activities(m)
        return tuple(
            self._node(m, j, colour, activities[j]) for j, colour in zip(m.nodes, m.colours, strict=True)
        )

    def _node(self, m: Moment, j: int, colour: int, activity: float) -> Node:
        is_barred = j in m.barred and not (j == m.active and m.phase is not Phase.RESET)
        name = f"Category {j + 1}" if j < m.count else "The uncommitted node"
        value: Words = ""
        if j < len(m.choices):
            T = float(m.choices[j])
            value = self._choice_words(m, T)
            name += f", {self.symbols.choice} = {exact(T)}"
        return Node(
            j,
            colour if j < m.count else None,
            value,
            "reset" if is_barred else self._state(m, j),
            m.verdict if j == m.active else Tone.IDLE,
            float(activity),
            is_out=is_barred,
            is_barred=is_barred,
            explanation=name,
        )

    def _choice_words(self, m: Moment, T: float) -> Words:
        """Under a teacher, rivals often differ only in a late place."""
        longest = [f"{self.symbols.choice} = {T:.2f}"]
        if self.model.teacher:
            places = max(places_apart(T, m.choices[j], 3) for j in m.nodes if j < len(m.choices))
            longest = [f"{T:.{places}f}", f"{T:.3f}"]
        return tuple(text.replace("-", "−") for text in (*longest, f"{T:.2f}", f"{T:.0f}"))

    def _state(self, m: Moment, j: int) -> Words:
        if j != m.active:
            return "" if j < m.count else ("uncommitted", "free")
        if not m.resonates:
            return "active"
        assert m.search
        if j == m.search.count:
            return "new category", "new"
        return ("is joined", "joined") if j == m.search.joined else ("resonates", "active")

    def crowd(self, m: Moment) -> Crowd | None:
        if sum(j < m.count for j in m.nodes) == m.count:
            return None
        return Crowd(self.activities(m)[: m.count], np.isin(np.arange(m.count), m.barred))

    def _template_figure(self, m: Moment, row: int) -> Figure:
        """What a node's card shows of its weights."""
        j = m.nodes[row]
        w = m.top_down[row]
        top = max(m.viewpoint.input_top * self.display.largest_top_down, float(m.top_down.max()))
        return Vector(w, top, Tone.IDLE, j, share=w if j == m.active else None)

    def f2_cards(self, m: Moment) -> Nodes:
        nodes = tuple(
            replace(node, figure=self._template_figure(m, row)) for row, node in enumerate(self.nodes(m))
        )
        explanation = "F2 has a node for each category. The largest choice value that is not reset wins."
        return Nodes("F2", self.choice_rule, nodes=nodes, crowd=self.crowd(m), explanation=explanation)

    def wires(self, m: Moment) -> dict[str, Element]:
        """The usual ones between F0, F1, F2 and the test."""
        return {
            "F0>F1": Wire("F0", "F1", Tone.live_if(m.a is not None)),
            "up": self.bottom_up_wire(m, "F1"),
            "down": self.top_down_wire(m, "F1"),
            "F1>test": Wire("F1", "test", Tone.live_if(m.comparison), inhibits=True),
            "reset": self.reset_wire(m, at=0.85),
        }

    def bottom_up_wire(self, m: Moment, start: str, at: float = 0.2) -> Wire:
        tone = m.verdict if m.phase is Phase.CHOOSE or m.resonates else Tone.IDLE
        label = ("bottom-up", "up")
        return Wire(
            start,
            "F2",
            tone,
            label,
            at=at,
            is_labelled_left=True,
            explanation="Bottom-up weights turn F1 into a choice value for each category.",
        )

    def top_down_wire(self, m: Moment, end: str, label: str = "", at: float = 0.5) -> Wire:
        label = label or self.template_name(m)
        return Wire(
            "F2",
            end,
            Tone.RESONANCE if m.resonates else Tone.live_if(m.expects),
            (f"top-down {label}", label),
            at=at,
            category=None if m.resonates or not m.expects else m.active,
            width=2.0 if m.expects else 1.5,
            explanation=f"Top-down weights: {self.display.top_down_legend.remark}.",
        )

    # The vigilance test

    def lowest_match(self, m: Moment) -> float:
        """The left end of the meter. Where all happens just below 1, it shows only that stretch."""
        lowest = self.display.lowest_vigilance
        return lowest if 0.5 < lowest <= self.model.parameters.rho else 0.0

    def meter(self, m: Moment) -> Meter:
        lowest = self.lowest_match(m)
        return Meter(
            self.match_name,
            max(m.match, lowest),
            m.match_text,
            float(m.rho),
            m.rho_text,
            baseline=min(float(m.rho), self.model.parameters.rho) if m.teaching else float(m.rho),
            tone=m.verdict,
            lowest=lowest,
            verdict=_VERDICTS.get(m.verdict, ""),
            lowest_means=self.lowest_match_means,
        )

    def orienting_card(self, m: Moment, *figures: Figure) -> Card:
        explanation = (
            "The orienting subsystem resets the active category if its match falls short of vigilance."
        )
        tone = Tone.IDLE if m.verdict is Tone.LIVE else m.verdict
        return Card("Orienting", m.ratio, tone, figures=(*figures, self.meter(m)), explanation=explanation)

    def reset_wire(self, m: Moment, at: float = 0.5) -> Wire:
        explanation = "A reset switches the active category off, so that another can be tried."
        wire = Wire(
            "test", "F2", Tone.SILENT, inhibits=True, at=at, is_labelled_left=True, explanation=explanation
        )
        if m.phase is not Phase.RESET or m.active is None or m.attempt is None:
            return replace(wire, label="reset?" if m.expects and not m.resonates else ("no reset", "none"))
        label = f"reset {m.active + 1}" if m.resets == m.attempt + 1 else counted(m.resets, "reset")
        return replace(wire, tone=Tone.RESET, label=(label, "reset"), width=3.0)
