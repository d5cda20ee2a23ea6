"""The textbook's vigilance test: one neuron, which the input excites and F1 inhibits."""

from dataclasses import replace
from typing import Any

from artsim.core.diagram.figures import Tone, Words
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Element, Unit, Wire
from artsim.core.numbers import places_apart, short
from artsim.core.phase import Phase
from artsim.models.diagrams.module import Module


def orienting_neuron(module: Module[Any], m: Moment, size: float, kept: float) -> dict[str, Element]:
    """`size` is what the match divides by, and `kept` is F1's total activity."""
    excitation, inhibition, balance = _balance(m, size, kept)
    fires = m.phase is Phase.RESET
    state = "fires" if fires else "testing" if m.phase is Phase.MATCH else "off"
    tone = Tone.live_if(size)
    x = module.symbols.input
    explanation = (
        f"The input excites the orienting neuron by ρ|{x}|, and F1 inhibits it by its total activity. "
        "If too little is left in F1, it fires and resets the active category."
    )
    return {
        "test": Unit("Orienting", state, Tone.RESET, activity=float(fires), explanation=explanation),
        "F0>test": Wire(
            "F0",
            "test",
            tone,
            f"+{excitation}" if size else "",
            _excitation_note(m, size, module.model.parameters.strict) if size else "",
            is_labelled_left=True,
            explanation=f"Excitation: vigilance times the size of the input, ρ|{x}|.",
        ),
        "F1>test": Wire(
            "F1",
            "test",
            tone,
            f"−{inhibition}" if size else "",
            inhibits=True,
            explanation="Inhibition: the total activity of F1.",
        ),
        "reset": replace(module.reset_wire(m), note=balance if size else ""),
    }


def _excitation_note(m: Moment, size: float, is_strict: bool) -> Words:
    product = f"{'ρ' if m.low is None else 'ρ low'} × {short(size, 2)}"
    return (f"{product}; a tie resets", "tie resets") if is_strict else product


def _balance(m: Moment, size: float, kept: float) -> tuple[str, str, str]:
    """The orienting neuron's excitation, its inhibition, and their difference."""
    wanted = (m.rho if m.low is None else m.low) * size
    places = places_apart(wanted, kept, 2)
    excitation, inhibition = short(wanted, places), short(kept, places)
    sign = "=" if excitation == inhibition else ">" if wanted > kept else "<"
    is_judged = m.verdict is not Tone.LIVE or not m.expects
    difference = f"{excitation} − {inhibition}"
    return excitation, inhibition, f"{difference} {sign} 0" if is_judged else difference
