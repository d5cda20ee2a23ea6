"""A model as the catalogue lists it: its equations with a name, parameters and perhaps a teacher."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from artsim.core.errors import InputError
from artsim.core.parameters import Parameters, without

if TYPE_CHECKING:
    from artsim.core.model import AnyModel


class Teacher(NamedTuple):
    """How categories are linked to what they predict. By default each is linked straight to a class."""

    # From the parameters, the targets' width and whether they are continuous: the module that clusters them.
    artb: Callable[[Any, int, bool], "AnyModel"] | None = None


class Alternatives(NamedTuple):
    """Kinds that go by the first one's name, and that one parameter chooses among."""

    parameter: str
    kinds: dict[str, "ModelKind"]


@dataclass(frozen=True, eq=False)
class ModelKind:
    name: str  # on the command line
    title: str
    summary: str  # what it is for, in a line
    equations: type["AnyModel"]
    parameter_type: type[Parameters]
    parent: str | None = None  # the name of its parent in the family tree
    caveat: str = ""  # where it is a reduction or a reconstruction
    teacher: Teacher | None = None  # with one, the parameters are SupervisedParameters
    alternatives: Alternatives | None = field(default=None, repr=False)

    def variant(self, name: str, title: str, summary: str, **changes: Any) -> Self:
        """The same equations under another name, with other parameters or a teacher."""
        changes = {"parent": self.name, "caveat": "", "alternatives": None} | changes
        return replace(self, name=name, title=title, summary=summary, **changes)

    @property
    def needs_bits(self) -> bool:
        return self.equations.needs_bits

    @property
    def saved_name(self) -> str:
        return next(iter(self.alternatives.kinds.values())).name if self.alternatives else self.name

    def chosen_by(self, values: Mapping[str, Any]) -> "ModelKind":
        """This kind, or the alternative that the values ask for."""
        if not self.alternatives or self.alternatives.parameter not in values:
            return self
        parameter, kinds = self.alternatives
        if (value := str(values[parameter]).strip().lower()) not in kinds:
            raise InputError(f"{parameter} cannot be {values[parameter]}: it must be {' or '.join(kinds)}.")
        return kinds[value]

    def settable(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """All but the one that chooses among the alternatives."""
        return without(dict(values), {self.alternatives.parameter} if self.alternatives else set())

    def create(self, features: int, values: Mapping[str, Any], binary: bool = False) -> "AnyModel":
        """The model with these parameter values. Some defaults depend on whether the data is `binary`."""
        kind = self.chosen_by(values)
        values = kind.equations.defaults_for(binary) | self.settable(values)
        return kind.equations(kind, kind.parameter_type.of(values), features)


def chosen_through(parameter: str, **kinds: ModelKind) -> tuple[ModelKind, ...]:
    """Make these kinds alternatives. Each but the first declares `parameter`, with its own value fixed."""
    alternatives = Alternatives(parameter, {})
    alternatives.kinds.update(
        {value: replace(kind, alternatives=alternatives) for value, kind in kinds.items()}
    )
    return tuple(alternatives.kinds.values())
