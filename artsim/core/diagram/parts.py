"""The parts of a diagram, which have places on its grid, and the connections between them."""

from dataclasses import dataclass

from artsim.core.arrays import Array, Floats
from artsim.core.diagram.figures import Figure, Tone, Words

MOST_IN_A_ROW = 12  # a layer of more neurons is a sheet


@dataclass(frozen=True, eq=False, kw_only=True)
class Element:
    explanation: str = ""  # its tooltip


@dataclass(frozen=True, eq=False)
class Part(Element):
    title: str
    remark: Words = ""
    tone: Tone = Tone.IDLE


@dataclass(frozen=True, eq=False, kw_only=True)
class Region(Part):
    """A background for other parts. Its own place holds its title."""

    covers: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Card(Part):
    """A field or a sublayer that shows its state as figures."""

    note: Words = ""
    figures: tuple[Figure, ...] = ()
    columns: int = 1


@dataclass(frozen=True, eq=False, kw_only=True)
class Unit(Part):
    """A lone neuron, such as gain control. Its remark is its state."""

    activity: float


@dataclass(frozen=True, eq=False)
class Lamps:
    """The three inputs of each neuron of a layer, from 0 to 1."""

    input: Floats
    gain: float
    expected: Floats
    category: int | None  # that expects
    symbols: tuple[str, str]  # of the input and the expectation


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer(Part):
    """A neuron for each component of the input."""

    activity: Floats
    top: float = 1.0  # the activity that fills a neuron
    is_graded: bool = False
    lost: Floats | None = None  # the activity that the expectation took away
    lamps: Lamps | None = None
    note: Words = ""

    @property
    def is_row(self) -> bool:
        return len(self.activity) <= MOST_IN_A_ROW


@dataclass(frozen=True, eq=False)
class Node(Element):
    """A category, or a node of the map field."""

    number: int | None  # from 0
    colour: int | None  # an index into the categories' colours. None while it is uncommitted.
    value: Words = ""
    note: Words = ""
    tone: Tone = Tone.IDLE
    activity: float = 0.0  # from 0 to 1
    is_out: bool = False  # it has been reset
    is_barred: bool = False  # so that it cannot win again
    figure: Figure | None = None

    @property
    def is_active(self) -> bool:
        return self.tone is not Tone.IDLE


@dataclass(frozen=True, eq=False)
class Crowd:
    """Every category, where there are too many for each to be a node."""

    activities: Floats
    barred: Array


@dataclass(frozen=True, eq=False)
class Sum:
    """How a neuron of F2 adds up its signals."""

    total: str = ""
    terms: tuple[str, ...] = ()
    divisor: str = ""
    brief: Words = ""  # in place of the terms, where they are too many
    added: float = 0.0  # the share of the terms that have arrived


@dataclass(frozen=True, eq=False, kw_only=True)
class Competition(Part):
    """F2 as neurons that inhibit each other."""

    nodes: tuple[Node, ...]
    sums: tuple[Sum, ...]
    inhibition: float  # that the winner sends to the others, from 0 to 1
    crowd: Crowd | None = None
    keeps_colours: bool = False  # a winner does not turn blue, as colours tell clusters
    vessels: str = ""  # the part that the neurons stand over, if they have one

    @property
    def winner(self) -> int | None:
        """Its place among the nodes."""
        return next((k for k, node in enumerate(self.nodes) if node.is_active), None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Nodes(Part):
    """Nodes as small cards, in a row if the place is wide and otherwise in a column."""

    nodes: tuple[Node, ...]
    crowd: Crowd | None = None
    holds_categories: bool = True  # their numbers are those that every panel highlights
    verdict: Words = ""
    note: tuple[str, ...] = ()  # the lines under the verdict
    keeps_room_for_verdict: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Vessels(Part):
    """The transmitter in each synapse, with a row for each neuron of `field`."""

    field: str
    note: Words
    capacity: Floats
    stored: Floats
    released: Floats


@dataclass(frozen=True, eq=False)
class Connection(Element):
    start: str
    end: str
    tone: Tone = Tone.IDLE


@dataclass(frozen=True, eq=False)
class Wire(Connection):
    """It runs straight between parts that face each other, and otherwise turns one corner."""

    label: Words = ""
    note: Words = ""
    inhibits: bool = False
    at: float = 0.5  # where it crosses the stretch over which the parts face each other
    is_labelled_left: bool = False
    starts_upright: bool = False  # if it turns a corner
    sign: str = ""  # in a ring on it: what it does to the signal
    category: int | None = None  # gives it that category's colour
    width: float = 1.5


@dataclass(frozen=True, eq=False, kw_only=True)
class Relay(Connection):
    """From each neuron of a layer to its twin in the next."""

    signal: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class Synapses(Connection):
    """Between each neuron of the layer `start` and each node of `end`. Weights have a row a node."""

    title: Words
    weights: Floats  # from 0 to 1
    is_upward: bool = True
    signal: Floats | None = None  # what each neuron of the layer sends up
    tags: tuple[tuple[str, ...], ...] = ()  # the weights as text
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Link:
    start: int  # places among the nodes
    end: int
    tone: Tone = Tone.IDLE


@dataclass(frozen=True, eq=False, kw_only=True)
class Links(Connection):
    """From nodes of one column to nodes of the next."""

    links: tuple[Link, ...]
