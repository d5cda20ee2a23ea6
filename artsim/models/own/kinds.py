"""From a user's class to two kinds of model: one without a teacher, and one with."""

import difflib
import inspect
import itertools
from collections import namedtuple
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field, create_model

from artsim.core.adapters.vectorwise import vectorwise
from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.errors import InputError
from artsim.core.given import LARGEST_WEIGHT
from artsim.core.kind import ModelKind, Teacher, as_alternatives
from artsim.core.model import Settling
from artsim.core.parameters import CategoryLimit, Parameters, SupervisedParameters, Vigilance
from artsim.models.own.base import Model
from artsim.models.own.faults import checked_score, checked_weights, fault_of
from artsim.models.vector_model import VectorModel

_CALL_WORK = 60  # a call of numpy costs about this many reads of a weight
_RESERVED = {*SupervisedParameters.model_fields, *dir(Parameters), "teacher", "epochs", "bounds", "model"}
_serial_numbers = itertools.count()


class OwnModel(VectorModel[Parameters]):
    settling = Settling.LABELS  # its weights may never come to rest
    top_down_limits = bottom_up_limits = (-LARGEST_WEIGHT, LARGEST_WEIGHT)
    constants_type: ClassVar[Any]  # the user's `self`: a named tuple of parameters, with the methods
    match: ClassVar[Callable[..., float]]
    new: ClassVar[Callable[..., Floats]]

    def __init__(self, kind: ModelKind, parameters: Parameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        values = (getattr(parameters, name) for name in self.constants_type._fields)
        self.constants = self.constants_type(*values)
        self.complement_coded = parameters.model_dump()["complement"]
        x = self.f0(np.linspace(0.3, 0.7, features))
        self.lay_out(len(self.new(self.constants, x)))
        if self._rejects_itself(x) and self._rejects_itself(self.f0(np.ones(features))):
            raise fault_of(
                inspect.unwrap(self.match),
                "must be larger for a better fit, up to 1, but gives 0 or less for x and new(x). "
                "For a distance d, return 1 - d.",
            )

    def _rejects_itself(self, x: Floats) -> bool:
        """If so, every row would start a category in every epoch."""
        try:
            return self.match(self.constants, x, self.new(self.constants, x)) <= 0
        except InputError:  # x is made up, so the equations need not hold for it
            return False

    def matches(self, a: Array, w: Floats) -> Floats:
        w = w.copy()
        return np.array([self.match(self.constants, x, w) for x in self.f0(a)])

    def work(self, count: int) -> int:
        return (self.state_rows // 8 + _CALL_WORK) * (count + 2)


@cache
def kind_of(own: Any, name: str) -> ModelKind:
    """The kind without a teacher. Its parameter `teacher` selects the kind with one."""
    _check(own)
    fields = _fields(own)
    title = own.__name__
    unsupervised = ModelKind(
        name,
        title,
        inspect.cleandoc(own.__doc__ or "Your own model.").partition("\n")[0],
        _equations(own, list(fields)),
        create_model(title, __base__=Parameters, max_categories=(CategoryLimit, None), **fields),
    )
    fields["rho"] = Vigilance, 0.0
    teacher = Field(True, title="Teacher", description="Learn from the rows' classes.")
    fields["teacher"] = Literal[True], teacher
    supervised = unsupervised.variant(
        f"{name}+teacher",
        f"{title} with a teacher",
        "Each category is linked to a class, and match tracking corrects a wrong one.",
        parameter_type=create_model(
            title, __base__=SupervisedParameters, max_categories=(CategoryLimit, None), **fields
        ),
        teacher=Teacher(),
    )
    return as_alternatives("teacher", false=unsupervised, true=supervised)[0]


def _check(own: type[Model]) -> None:
    if not (isinstance(own, type) and issubclass(own, Model)):
        raise InputError(f"A model of your own must be a class derived from artsim.Model, and not {own!r}.")
    for name in ("match", "learn"):
        if getattr(own, name) is getattr(Model, name):
            raise InputError(f"{own.__name__} needs the method {name}(self, x, w).")
    for name, arguments in (("choice", "x, w"), ("match", "x, w"), ("learn", "x, w"), ("new", "x")):
        method = inspect.getattr_static(own, name)
        if not inspect.isfunction(method) or method.__code__.co_argcount != arguments.count(",") + 2:
            line = getattr(getattr(getattr(own, name), "__code__", None), "co_firstlineno", None)
            where = f" on line {line}" if line else ""
            raise InputError(
                f"In {own.__name__}, {name}{where} must be defined as {name}(self, {arguments})."
            )
    _check_spelling(own)
    if not (isinstance(own.rho, int | float | np.number) and 0 <= own.rho <= 1):
        raise InputError(f"In {own.__name__}, rho must be a number from 0 to 1, and is {own.rho!r}.")
    if own.__init__ is not object.__init__:
        raise InputError(f"{own.__name__} cannot have an __init__. Give its parameters as class attributes.")


def _check_spelling(own: type[Model]) -> None:
    """A misspelt optional method would be ignored, and the model would run with the default."""
    methods = dict(inspect.getmembers(own, inspect.isfunction))
    source = [method.__code__ for method in methods.values()]
    source += [inner for code in source for inner in code.co_consts if inspect.iscode(inner)]
    called = {name for code in source for name in code.co_names}
    missing = [name for name in ("choice", "new") if methods[name] is getattr(Model, name)]
    for name in sorted(methods.keys() - called - vars(Model).keys()):
        if meant := difflib.get_close_matches(name.lower(), missing, 1, cutoff=0.65):
            line = methods[name].__code__.co_firstlineno
            raise InputError(
                f"In {own.__name__}, nothing calls {name} on line {line}. Should it be named {meant[0]}?"
            )


def _fields(own: type[Model]) -> dict[str, Any]:
    """A pydantic field for each numeric class attribute. It is a float, unless it is annotated as int."""
    fields: dict[str, Any] = {}
    for base in reversed(own.__mro__):
        whole = {name for name, kind in inspect.get_annotations(base).items() if kind in (int, "int")}
        for name, value in vars(base).items():
            if name.startswith("_") or not isinstance(value, int | float | np.number):
                continue
            if name in _RESERVED and name != "rho":
                raise InputError(
                    f"In {own.__name__}, the name {name} is one of artsim's own. Choose another."
                )
            kind = bool if isinstance(value, bool) else int if name in whole else float
            fields[name] = kind, Field(kind(value), title=name, description=f"self.{name} in {own.__name__}.")
    complement = Field(bool(own.complement), title="Complement coding", description="Present (a, 1 − a).")
    fields["complement"] = bool, complement
    return fields | {"rho": (Vigilance, float(own.rho))}


def _no_attribute(constants: Any, name: str) -> None:
    raise AttributeError(f"{type(constants).__bases__[-1].__name__!r} object has no attribute {name!r}")


def _equations(own: type[Model], parameters: list[str]) -> type[OwnModel]:
    # The compiler tells named tuples apart by their class's name alone.
    name = f"{own.__name__}_{next(_serial_numbers)}"
    constants_type = type(name, (namedtuple(name, parameters), own), {"__getattr__": _no_attribute})
    match = checked_score(own.match, highest=1 + TOLERANCE)
    new = checked_weights(own.new)
    choice = checked_score(own.match if own.choice is Model.choice else own.choice)
    kernels = vectorwise(choice, match, checked_weights(own.learn), new)
    methods = [method for _, method in inspect.getmembers(own, inspect.isfunction)]
    members = {
        "constants_type": constants_type,
        "match": staticmethod(match),
        "new": staticmethod(new),
        "kernels": kernels._replace(user_class=constants_type),
        "has_exact_map": all("rho" not in method.__code__.co_names for method in methods),
    }
    return type(name, (OwnModel,), members)
