"""`artsim.Model`."""

from typing import Any

from artsim.core.arrays import Floats

PREFIX = "own:"  # keeps a user's names apart from the catalogue's
DEFINED: dict[str, type["Model"]] = {}  # by name; a notebook's later definition replaces an earlier one


class Model:
    """Derive from this to write a model: give it the methods `choice`, `match`, `learn` and `new`.

    `x` is a row scaled to [0, 1], and `w` one category's weights. Both are numpy vectors.

    Each class attribute that is a number is a parameter, which the methods read as `self.name`. `rho` is
    the default vigilance. With `complement = True`, x is (a, 1 − a). The first line of the class's
    docstring describes the model in the window.
    """

    rho = 0.75
    complement = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if not issubclass(cls, tuple):  # skip the named tuple that `kinds` derives from a user's class
            DEFINED[PREFIX + cls.__name__] = cls

    def choice(self, x: Floats, w: Floats) -> float:
        """T. Categories are tried from the largest down. By default it is the match."""
        return self.match(x, w)

    def match(self, x: Floats, w: Floats) -> float:
        """M, which is at most 1. A category passes if M ≥ ρ."""
        raise NotImplementedError

    def learn(self, x: Floats, w: Floats) -> Floats:
        """The category's weights after it has learned x."""
        raise NotImplementedError

    def new(self, x: Floats) -> Floats:
        """The weights of a new category. By default they are x."""
        return x
