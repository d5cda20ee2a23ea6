"""Where compiled loops are kept. It needs no numba, so a job can ask whether compiling would be quick."""

import hashlib
import inspect
from functools import cache
from pathlib import Path

import platformdirs

from artsim.core.kernel import REGISTERED, Kernels

_COMPILER_FILES = (
    "compiler.py",
    "instructions.py",
    "kernel.py",
    "kernel_cache.py",
    "lanes.py",
    "linking.py",
    "sketch.py",
)


def cache_folder(kernels: Kernels) -> Path:
    """A folder for each loop, within one for this version of the source. Editing a kernel starts another."""
    # numba's own check sees edits to the loop's file only, not to the kernels that it calls.
    files = {*map(inspect.getfile, [*REGISTERED, *kernels.allocating])}
    files |= {str(Path(__file__).with_name(name)) for name in _COMPILER_FILES}
    contents = b"".join(Path(file).read_bytes() for file in sorted(files)) + _numba_version().encode()
    version = platformdirs.user_cache_path("artsim") / "kernels" / hashlib.sha256(contents).hexdigest()[:16]
    # Processes that add different loops to one index could mix them up.
    names = " ".join(
        f"{function.__module__}.{function.__name__}" for function in kernels if callable(function)
    )
    names += " joins" if kernels.joins else ""
    return version / hashlib.sha256(names.encode()).hexdigest()[:8]


@cache
def is_cached(kernels: Kernels) -> bool:
    """Whether the loop was on disk when this process first asked."""
    return not kernels.user_class and any(cache_folder(kernels).glob("*/*.nbc"))


def _numba_version() -> str:
    from importlib.metadata import version  # slow to import

    return version("numba")
