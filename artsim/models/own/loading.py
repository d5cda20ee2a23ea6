"""Where users' models come from: a file that the user names, and installed packages."""

import sys
import uuid
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.models.own.base import DEFINED, PREFIX, Model
from artsim.models.own.faults import raised_in
from artsim.models.own.kinds import kind_of

GROUP = "artsim.models"
_FILES: dict[str, Path] = {}  # by the name of the module that each became


def kind_of_class(own: Any) -> ModelKind:
    name = PREFIX + getattr(own, "__name__", "")
    kind = kind_of(own, name)
    DEFINED[name] = own
    return kind


def kind_in_file(path: Path) -> ModelKind:
    """Runs the file, and takes the last model that it defines."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    module = ModuleType(f"artsim_own_{uuid.uuid4().hex}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # the compiler finds a function's globals by this name
    _FILES[module.__name__] = path.absolute()
    folder = str(path.absolute().parent)
    sys.path.insert(0, folder)  # like a script, the file may import others from its folder
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise raised_in(str(path), error) from error
    finally:
        sys.path.remove(folder)
    classes = [
        value for value in vars(module).values() if isinstance(value, type) and issubclass(value, Model)
    ]
    defined = [own for own in classes if own.__module__ == module.__name__]
    if not defined:
        raise InputError(f"{path.name} defines no model. Write a class that derives from artsim.Model.")
    return kind_of_class(defined[-1])


def file_of(kind: ModelKind) -> Path | None:
    """The file that a user's model was loaded from, if it was."""
    own = DEFINED.get(kind.saved_name)
    return _FILES.get(own.__module__) if own else None


@cache
def installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def installed_kind(entry: EntryPoint) -> ModelKind:
    try:
        own = entry.load()
    except Exception as error:
        raise InputError(f"The installed model {entry.name} cannot be loaded: {error!r}.") from error
    DEFINED.pop(PREFIX + getattr(own, "__name__", ""), None)  # list it only under the entry point's name
    return kind_of(own, entry.name)
