"""What each term means, for tooltips."""

from artsim.sim.frame import NodeState
from artsim.sim.steps import Phase

F0 = (
    "F0, the input field. It holds the input unchanged for the whole search, with its complement if "
    "the model codes one."
)
F1 = (
    "F1, the comparison field. Alone it copies the input. With a category's expectation, it keeps "
    "only what both have."
)
F2 = (
    "F2, the category field. Each category's bar is its choice value, and the highest that has not "
    "been reset wins."
)
GAIN = (
    "Gain control is on while there is input and no active category. A node of F1 needs two of three:"
    " input, gain, expectation."
)
ORIENTING = (
    "The orienting subsystem measures the match: the share of the input that is left in F1. Below "
    "vigilance, it sends a reset."
)
VIGILANCE = (
    "Vigilance ρ is the least match that a category needs to take an input. Higher gives more and "
    "finer categories."
)
RESET = (
    "A reset switches the active category off until the next input, so that another can be tried. It "
    "changes no weight."
)
BOTTOM_UP = (
    "Bottom-up weights carry F1 to F2 and decide which category is tried first. They favour small "
    "templates that fit."
)
TOP_DOWN = "Top-down weights are a category's template: what it expects of an input. They can only fall."
EPOCH = (
    "An epoch presents every row once. The network is stable when a whole epoch changes no weight. "
    "Where templates keep following their members, a run ends when an epoch repeats the labels."
)

NODE_STATES = {
    NodeState.ACTIVE: "Active: it won the competition and is being tested.",
    NodeState.AVAILABLE: "Available: it takes part in the competition.",
    NodeState.INHIBITED: "Inhibited: it was reset, and is out until the next input.",
    NodeState.UNCOMMITTED: (
        "Uncommitted: it has learned nothing, accepts any input, and becomes the next new category."
    ),
}

PHASES = {
    Phase.PRESENT: "Present: the input enters F0 and is copied to F1.",
    Phase.CHOOSE: "Choose: the categories in F2 compete, and the most active one wins.",
    Phase.EXPECT: "Expect: the winner sends its template down to F1.",
    Phase.MATCH: "Match: how much of the input survives in F1?",
    Phase.RESET: RESET,
    Phase.RESONATE: "Resonance: the match reaches vigilance, so the category takes the input.",
    Phase.LEARN: "Learn: the resonating category moves its weights towards what is left in F1.",
}

MAP_FIELD = (
    "Each category is linked to one node here. "
    "If that is not the node that the teacher turns on, the category is reset."
)
ARTB = (
    "ARTb is a second ART module. It sorts the targets into categories, "
    "and each of those has a node in the map field."
)
MATCH_TRACKING = (
    "Match tracking: after a wrong prediction, vigilance moves to that category's match, for this input only."
)
TERRITORIES = (
    "Shade each place by the category, or the class, "
    "that would take it now. Where none would, it stays white."
)

TERMS = {
    "ARTb": ARTB,
    "Bottom-up weights": BOTTOM_UP,
    "Category": "A node of F2 with its weights: one group of inputs.",
    "Choice": "How strongly an input excites a category. "
    "It sets the order of the search, and is never tested against vigilance.",
    "Complement coding": "Presenting each value a together with 1 − a, "
    "so that absence counts as much as presence.",
    "Epoch": EPOCH,
    "F0": F0,
    "F1": F1,
    "F2": F2,
    "Gain control": GAIN,
    "Map field": MAP_FIELD,
    "Match": "How well a category's expectation fits the input, from 0 to 1. This is what vigilance tests.",
    "Match tracking": MATCH_TRACKING,
    "Orienting subsystem": ORIENTING,
    "Probe": "A search that learns nothing and makes no category.",
    "Reset": RESET,
    "Resonance": PHASES[Phase.RESONATE],
    "Territories": TERRITORIES,
    "Top-down weights": TOP_DOWN,
    "Uncommitted node": NODE_STATES[NodeState.UNCOMMITTED],
    "Vigilance": VIGILANCE,
}
