"""What a model supplies so that its network can be drawn."""

from abc import ABC, abstractmethod
from functools import singledispatch
from typing import Any, Generic, TypeVar, cast

from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.moment import Moment
from artsim.core.display import AnyDisplay, display_of
from artsim.core.model import AnyModel

D = TypeVar("D", bound=AnyDisplay)


class Architecture(ABC, Generic[D]):
    """Register a subclass with `@architecture_of.register(TheModelClass)`. It has the model's display."""

    most_categories = 3  # up to so many are all drawn in full
    needs_dynamics = False
    has_synapses = False  # that are drawn one by one

    def __init__(self, model: AnyModel) -> None:
        self.display = cast(D, display_of(model))

    @abstractmethod
    def diagram(self, m: Moment) -> Diagram:
        """The network at the end of a step."""


@singledispatch
def architecture_of(model: AnyModel) -> Architecture[Any]:
    """The architecture that is registered for the model's class."""
    raise NotImplementedError(f"{type(model).__name__} has no architecture.")
