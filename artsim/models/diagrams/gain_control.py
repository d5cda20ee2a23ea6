"""The textbook's gain control neuron, and its wires."""

from artsim.core.diagram.figures import Tone, Words
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Element, Unit, Wire
from artsim.core.phase import Phase


def gain_control(m: Moment, has_input: bool) -> dict[str, Element]:
    is_inhibited = m.expects and m.phase is not Phase.RESET
    is_on = has_input and not is_inhibited
    state: Words = "off"
    if is_on:
        state = ("returns", "back") if m.expects else "on"
    explanation = (
        "Gain control fires while there is input and no category sends its expectation. It then gives "
        "every neuron of F1 a second input, so that F1 copies F0."
    )
    return {
        "gain": Unit("Gain", state, Tone.LIVE, activity=float(is_on), explanation=explanation),
        "F0>gain": Wire("F0", "gain", Tone.live_if(has_input), explanation="Any input excites gain control."),
        "F2>gain": Wire(
            "F2",
            "gain",
            Tone.live_if(is_inhibited),
            inhibits=True,
            explanation="An active category inhibits gain control.",
        ),
        "gain>F1": Wire("gain", "F1", Tone.live_if(has_input and not m.expects), explanation=explanation),
    }
