"""What a model supplies to the engine: its parameters, its kernels and its rules."""

import math
from abc import abstractmethod
from enum import Enum, auto
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import Rules
from artsim.core.kernel import Kernels
from artsim.core.parameters import Parameters, SupervisedParameters
from artsim.core.portrait import Portrait
from artsim.core.scale import Rescaling, Scale

P = TypeVar("P", bound=Parameters)


class Settling(Enum):
    """When a run is stable."""

    WEIGHTS = auto()  # an epoch changes no weight by more than the model's drift
    LABELS = auto()  # an epoch repeats the labels of the one before
    NEVER = auto()  # so the default is one epoch


class Kinship(NamedTuple):
    """A model's place in the family tree."""

    parent: str | None  # its name
    summary: str  # what it is for, in a line
    caveat: str = ""  # where it is a reduction or a reconstruction


class Model(Portrait, Generic[P]):
    """One set of parameters, bound to a number of features. Immutable.

    `a` is a row scaled to the unit cube, `I` that row as F0 codes it, and `W` the network's
    state with a column per category.
    """

    name: ClassVar[str]  # on the command line
    title: ClassVar[str]
    kinship: ClassVar[Kinship]
    parameter_type: type[P]
    needs_bits: ClassVar[bool] = False
    state_type: ClassVar[type[np.generic]] = np.float64

    kernels: Kernels
    constants: tuple[Any, ...]  # the kernels' p, of the same types whatever the parameters
    state_rows: int
    scratch_rows = 0  # more rows of W, after the state, that a search may use as it likes

    compares_directions = False  # from the origin, which scaling must then keep
    competes = False  # see Rules
    tests_one = False
    settling = Settling.WEIGHTS
    drift = 0.0
    in_logs = False  # the kernels' M is the logarithm of the match
    has_exact_map = True  # vigilance enters nothing but the test of the match

    # With SupervisedParameters:
    has_artb = False
    sums_classes = False  # prediction adds up Kernels.evidence, where others ask the winner

    def __init__(self, parameters: P, features: int) -> None:
        """Raises InputError if the parameters do not suit so many features."""
        self.parameters = parameters
        self.features = features

    @classmethod
    def defaults_for(cls, binary: bool) -> dict[str, Any]:
        """The parameters whose default depends on whether the data is binary."""
        return {}

    @classmethod
    def is_supervised(cls) -> bool:
        return issubclass(cls.parameter_type, SupervisedParameters)

    def changed(self, changes: dict[str, Any]) -> Self:
        return type(self)(self.parameters.changed(changes), self.features)

    def scale_in_use(self, scale: Scale) -> Scale:
        """The form of the data's scale through which this model sees the rows."""
        return scale.from_origin if self.compares_directions and scale.from_origin else scale

    @abstractmethod
    def encode(self, a: Array) -> tuple[Array, Ints]:
        """Rows as the kernels take them, and for each row BLANK, OUT_OF_RANGE or else NO_WINNER."""

    def rescaled(self, W: Array, change: Rescaling) -> Array | None:
        """The same categories in another scale, or None if the weights cannot express that."""
        return None

    def artb(self, features: int, continuous: bool) -> "AnyModel":
        """The unsupervised model that clusters the targets."""
        raise NotImplementedError

    def is_continuous(self, values: Floats | None) -> bool:
        """Whether labels that are these numbers, or else are text, are a continuous target."""
        return False

    def work(self, count: int) -> int:
        """What one presentation costs, in visits to a weight. Choosing costs about eight a category."""
        return (self.state_rows + 8) * (count + 2)

    def as_level(self, match: float) -> float:
        if not self.in_logs:
            return float(match)
        return math.log(match) if match else -math.inf

    def as_match(self, levels: Floats) -> Floats:
        return np.exp(levels) if self.in_logs else levels

    def rules(self) -> Rules:
        given = self.parameters
        rho, perfect = self.as_level(given.rho), self.as_level(1)
        rules = Rules(rho, self.competes, given.capacity, True, self.drift, self.tests_one, perfect=perfect)
        if isinstance(given, SupervisedParameters):
            return rules._replace(tracks=given.tracking != "off", epsilon=given.tracking_step)
        return rules

    def prediction_rules(self) -> Rules:
        rules = self.rules()._replace(capacity=0, learning=False)
        if not isinstance(self.parameters, SupervisedParameters):
            return rules
        return (
            rules._replace(doubts=True)
            if self.parameters.prediction == "cautious"
            else rules._replace(rho=-np.inf)
        )


AnyModel = Model[Any]
