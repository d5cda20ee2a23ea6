"""What a model supplies to the engine: its kernels, its coding, its weights and its rules."""

import math
from abc import ABC, abstractmethod
from copy import copy
from enum import Enum, auto
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import STRICT_MARGIN, TOLERANCE, Rules
from artsim.core.errors import InputError
from artsim.core.given import LARGEST_WEIGHT, GivenWeights, checked
from artsim.core.kernel import Kernels
from artsim.core.kind import ModelKind
from artsim.core.parameters import Parameters, SupervisedParameters
from artsim.core.scale import Rescaling, Scale

P = TypeVar("P", bound=Parameters)

_TWO_DECIMALS = 0.00501  # by how much a weight that was copied from print may be off


class Settling(Enum):
    """When a run is stable."""

    WEIGHTS = auto()  # an epoch changes no weight by more than the model's drift
    LABELS = auto()  # an epoch repeats the labels of the one before
    NEVER = auto()  # so the default is one epoch


class Model(ABC, Generic[P]):
    """A kind's equations, with values for its parameters and a number of features. Immutable.

    `a` is a row scaled to the unit cube, `I` that row as F0 codes it, and `W` the network's state with a
    column per category. A `column` is W for one category; the uncommitted node's has no width.
    """

    needs_bits: ClassVar[bool] = False
    state_type: ClassVar[type[np.generic]] = np.float64

    kernels: Kernels
    constants: tuple[Any, ...]  # the kernels' p, of the same types whatever the parameters
    state_rows: int
    scratch_rows = 0  # rows of W after the state, for a search's temporary values

    complement_coded = False  # I is two halves of equal length
    compares_directions = False  # so scaling must not move the origin
    tests_best_only = False  # see Rules
    settling = Settling.WEIGHTS
    drift = 0.0  # see Rules
    in_logs = False  # the kernels' M is the logarithm of the match
    has_exact_map = True  # vigilance affects only the match test, so the vigilance map can be exact

    given: GivenWeights | None = None  # what a run starts from
    top_down_limits = (0.0, 1.0)
    bottom_up_limits = (0.0, LARGEST_WEIGHT)
    has_own_bottom_up = False  # they are state of their own, which need not follow from the top-down ones
    has_one_bottom_up = False  # a category has one such number, which is shown along every component
    takes_unused = (False, False)  # whether the unused node's top-down and bottom-up weights can be given

    def __init__(self, kind: ModelKind, parameters: P, features: int) -> None:
        """Raises InputError if the parameters do not suit so many features."""
        self.kind = kind
        self.name = kind.saved_name
        self.title = kind.title
        self.teacher = kind.teacher
        self.parameters = parameters
        self.features = features
        self.competes = getattr(parameters, "uncommitted", "last") == "compete"

    @classmethod
    def defaults_for(cls, binary: bool) -> dict[str, Any]:
        """The parameters whose default depends on whether the data is binary."""
        return {}

    def changed(self, changes: dict[str, Any]) -> "AnyModel":
        """The same model with some parameters changed. Given weights stay unless the coding changes."""
        model = self.kind.equations(self.kind, self.parameters.changed(changes), self.features)
        return model.with_given_of(self)

    def at_vigilance(self, rho: float) -> "AnyModel":
        """`changed` for a vigilance that is known to be valid, and quick enough for thousands of runs."""
        if not self.has_exact_map or self.kernels.user_class:  # vigilance may be among its constants
            return self.changed({"rho": rho})
        model = copy(self)
        model.parameters = self.parameters.model_copy(update={"rho": rho})
        return model

    def value_taken(self, name: str) -> float | None:
        """The number that stands for a parameter which is left automatic, if there is one."""
        value = self.rules().epsilon if name == "epsilon" else getattr(self.constants, name, None)
        return value if isinstance(value, float) else None

    # Coding

    @property
    def components(self) -> int:
        """The length of I, and of a row of either weight matrix."""
        return self.features * (1 + self.complement_coded)

    def scale_in_use(self, scale: Scale) -> Scale:
        """The data's scale, or its variant that keeps the origin if this model compares directions."""
        return scale.from_origin if self.compares_directions and scale.from_origin else scale

    def f0(self, a: Array) -> Floats:
        """I, for one row or for a table of them."""
        a = a.astype(np.float64, order="C")
        return np.concatenate([a, 1.0 - a], axis=-1) if self.complement_coded else a

    @abstractmethod
    def encode(self, a: Array) -> tuple[Array, Ints]:
        """The rows in the kernels' layout, and a mark for each: BLANK, OUT_OF_RANGE, or else NO_WINNER."""

    # Weights

    @abstractmethod
    def top_down(self, W: Array) -> Floats:
        """The top-down weights, a row per category."""

    def bottom_up(self, W: Array) -> Floats:
        """The bottom-up weights, a row per category. By default they are the top-down ones."""
        return self.top_down(W)

    def uncommitted(self) -> tuple[Floats, Floats] | None:
        """The top-down and bottom-up weights of the uncommitted node, if it has any."""
        return None

    @property
    def has_uncommitted_weights(self) -> bool:
        """Without them, a new category has no choice value or weights to show before it learns."""
        return self.uncommitted() is not None

    def rescaled(self, W: Array, change: Rescaling) -> Array | None:
        """The same categories in another scale, or None if the weights cannot express that."""
        return None

    # Given weights

    @cached_property
    def start(self) -> Array:
        """W at the start of a run."""
        return np.zeros((self.state_rows, 0), self.state_type)

    @property
    def given_count(self) -> int:
        """How many categories a run starts with."""
        return 0 if self.given is None else len(self.given.top_down)

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Array:
        """W for these rows of weights. Raises InputError if no category of this model can have them."""
        raise InputError(f"{self.title} cannot start from given weights.")

    def equations_for(self, given: GivenWeights) -> type["AnyModel"]:
        """The class that can hold these weights."""
        return self.kind.equations

    def starting_from(self, given: GivenWeights | None) -> "AnyModel":
        """The same model with these weights at the start. Raises InputError if they do not suit it."""
        given = given and checked(self, given)
        equations = self.kind.equations if given is None else self.equations_for(given)
        model = equations(self.kind, self.parameters, self.features)
        if given is not None:
            model.take(given)
        return model

    def with_given_of(self, other: "AnyModel") -> "AnyModel":
        """This model with the other's given weights, if they mean the same here."""
        if other.given is None or other.kind is not self.kind or other.components != self.components:
            return self
        model = self.starting_from(other.given)
        model.given = other.given  # the same object, by which caches tell that the weights have stayed
        return model

    def take(self, given: GivenWeights) -> None:
        """The last step of making a model. It keeps bottom-up weights only if the rule gives others."""
        self.start = self.state_from(given.top_down, given.bottom_up)
        if given.bottom_up is not None:
            is_off = np.abs(self.bottom_up(self.start) - given.bottom_up) > _TWO_DECIMALS
            if is_off.any():
                raise InputError(
                    f"The bottom-up weights of category {is_off.any(axis=1).argmax() + 1} do not agree with "
                    f"its top-down ones, from which {self.title} derives them. Give only the top-down ones."
                )
            if not self.has_own_bottom_up and np.array_equal(
                self.start, self.state_from(given.top_down, None)
            ):
                given = given._replace(bottom_up=None)
        self.given = given

    # The search

    def work(self, count: int) -> int:
        """The cost of one presentation, in reads of a weight. Choosing costs about eight per category."""
        return (self.state_rows + 8) * (count + 2)

    def as_level(self, match: float) -> float:
        """Convert a match to the kernels' units: its logarithm, if the model is `in_logs`."""
        if not self.in_logs:
            return float(match)
        return math.log(match) if match else -math.inf

    def as_match(self, levels: Floats) -> Floats:
        """The inverse of `as_level`."""
        return np.exp(levels) if self.in_logs else levels

    @property
    def joins(self) -> bool:
        """Whether a near miss starts a category in the same cluster."""
        return self.kernels.joins

    @property
    def lower_vigilance(self) -> float:
        """A category that matches less is reset. Only in a model that `joins` can it be below ρ."""
        return self.parameters.rho

    def passes(self, match: Any, rho: float) -> Any:
        """The vigilance test, for a match or an array of them."""
        return match > rho + TOLERANCE if self.parameters.strict else match >= rho - TOLERANCE

    @property
    def passes_nothing(self) -> bool:
        """Under a strict test at 1, every presentation makes a category, so no run is ever stable."""
        return not self.passes(1.0, self.parameters.rho)

    def rules(self) -> Rules:
        """The settings of a search in training."""
        parameters = self.parameters
        margin = STRICT_MARGIN * parameters.strict
        rules = Rules(
            rho=self.as_level(self.lower_vigilance) + margin,
            competes=self.competes,
            capacity=parameters.capacity,
            learning=True,
            drift=self.drift,
            tests_best_only=self.tests_best_only,
            perfect=self.as_level(1),
            strict=parameters.strict,
            rho_learn=self.as_level(parameters.rho) + margin if self.joins else -np.inf,
        )
        if isinstance(parameters, SupervisedParameters):
            epsilon = parameters.tracking_step + margin
            return rules._replace(tracks=parameters.tracking != "off", epsilon=epsilon)
        return rules

    def prediction_rules(self) -> Rules:
        """The settings of a search that neither learns nor makes a category."""
        rules = self.rules()._replace(capacity=0, learning=False)
        if not isinstance(self.parameters, SupervisedParameters):
            return rules
        if self.parameters.prediction == "cautious":
            return rules._replace(may_abstain=True)
        return rules._replace(rho=-np.inf)

    @property
    def sums_classes(self) -> bool:
        """Whether a prediction adds up the evidence of each class, instead of asking the winner."""
        return isinstance(self.parameters, SupervisedParameters) and self.parameters.sums_classes


AnyModel = Model[Any]
