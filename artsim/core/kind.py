"""A model as the catalogue lists it: its equations with a name, parameters and perhaps a teacher."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from artsim.core.errors import InputError
from artsim.core.parameters import Parameters, without

if TYPE_CHECKING:
    from artsim.core.model import AnyModel


class Teacher(NamedTuple):
    """Makes a model supervised. `Teacher()` links each category straight to a class.

    With `artb`, a second module clusters the targets, and categories are linked to its categories.
    It is called with the parameters, the targets' width, and whether the targets are continuous.
    """

    artb: Callable[[Any, int, bool], "AnyModel"] | None = None


class Alternatives(NamedTuple):
    """Kinds that are saved under the first one's name. The value of one parameter selects among them."""

    parameter: str
    kinds: dict[str, "ModelKind"]


@dataclass(frozen=True, eq=False)
class ModelKind:
    """An entry of the catalogue. `create` makes a `Model` from it, and `variant` another entry."""

    name: str  # on the command line
    title: str
    summary: str  # what it is for, in a line
    equations: type["AnyModel"]
    parameter_type: type[Parameters]
    parent: str | None = None  # the name of its parent in the family tree
    caveat: str = ""  # how it departs from the paper, if it does
    teacher: Teacher | None = None  # with one, the parameters are SupervisedParameters
    alternatives: Alternatives | None = field(default=None, repr=False)

    def variant(self, name: str, title: str, summary: str, **changes: Any) -> Self:
        """The same equations under another name, with other parameters or a teacher."""
        changes = {"parent": self.name, "caveat": "", "alternatives": None} | changes
        return replace(self, name=name, title=title, summary=summary, **changes)

    @property
    def needs_bits(self) -> bool:
        """Whether it takes only 0 and 1."""
        return self.equations.needs_bits

    @property
    def saved_name(self) -> str:
        """The name in saved files, which alternatives share."""
        return next(iter(self.alternatives.kinds.values())).name if self.alternatives else self.name

    def chosen_by(self, values: Mapping[str, Any]) -> "ModelKind":
        """This kind, or the alternative that the values ask for."""
        if not self.alternatives or self.alternatives.parameter not in values:
            return self
        parameter, kinds = self.alternatives
        value = str(values[parameter]).strip().lower()
        if value not in kinds:
            raise InputError(f"{parameter} cannot be {values[parameter]}: it must be {' or '.join(kinds)}.")
        return kinds[value]

    def without_selector(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The values, without the one that selects among the alternatives."""
        return without(dict(values), {self.alternatives.parameter} if self.alternatives else set())

    def create(self, features: int, values: Mapping[str, Any], binary: bool = False) -> "AnyModel":
        """The model with these parameter values. Some defaults depend on whether the data is `binary`."""
        kind = self.chosen_by(values)
        values = kind.equations.defaults_for(binary) | self.without_selector(values)
        return kind.equations(kind, kind.parameter_type.of(values), features)


def as_alternatives(parameter: str, **kinds: ModelKind) -> tuple[ModelKind, ...]:
    """Make these kinds alternatives. Each but the first declares `parameter`, with its own value fixed."""
    alternatives = Alternatives(parameter, {})
    for value, kind in kinds.items():
        alternatives.kinds[value] = replace(kind, alternatives=alternatives)
    return tuple(alternatives.kinds.values())
