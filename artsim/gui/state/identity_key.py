"""For the keys of caches."""


class IdentityKey:
    """Compares by identity what would otherwise be compared element by element."""

    def __init__(self, thing: object) -> None:
        self._thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IdentityKey) and other._thing is self._thing
