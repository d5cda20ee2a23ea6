"""The disk cache of compiled loops. If anything is wrong with a file, the loop is compiled again."""

import hashlib
import inspect
import pickle
import shutil
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, serialize

from artsim.core.kernel import Kernels

_UNUSED_SECONDS = 30 * 24 * 3600
_USED = "used"  # a file that is touched at each use


class _Checksummed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Garbled machine code would crash the process, or give wrong results. zlib notices it."""

    _locator_classes = (caching.UserProvidedCacheLocator,)  # the others are not keyed on the kernels

    def reduce(self, compiled: Any) -> bytes:
        return zlib.compress(serialize.dumps(super().reduce(compiled)), 1)

    def rebuild(self, context: Any, stored: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(stored)))


class _Disposable(caching.FunctionCache):  # type: ignore[misc]
    """Deletes the loop's files after any error, as its index may no longer agree with them."""

    _impl_class = _Checksummed

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Leave out the kernels. The folder's name identifies them, and their pickle is slow and varies."""
        return signature, codegen.magic_tuple()

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise any kind
            shutil.rmtree(self.cache_path, ignore_errors=True)
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # saving reads the index too
            shutil.rmtree(self.cache_path, ignore_errors=True)


def cache_on_disk(
    dispatchers: Iterable[Any], kernels: Kernels, sources: Iterable[Callable[..., Any]]
) -> None:
    """Cache in the user's cache folder, if it is writable. Editing a file of `sources` starts a new cache."""
    # numba's own check sees edits to the loop's file only, not to the kernels that it calls.
    files = sorted({__file__, *map(inspect.getfile, sources)})
    contents = b"".join(Path(file).read_bytes() for file in files) + numba.__version__.encode()
    version = platformdirs.user_cache_path("artsim") / "kernels" / hashlib.sha256(contents).hexdigest()[:16]
    # A folder for each loop: processes that add different loops to one index could mix them up.
    names = " ".join(
        f"{function.__module__}.{function.__name__}" for function in kernels if callable(function)
    )
    names += " joins" if kernels.joins else ""
    folder = version / hashlib.sha256(names.encode()).hexdigest()[:8]

    with suppress(OSError):
        version.mkdir(parents=True, exist_ok=True)
        (version / _USED).touch()
    _prune(version.parent)

    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    with suppress(RuntimeError):  # the folder cannot be written
        for dispatcher in dispatchers:
            dispatcher._cache = _Disposable(dispatcher.py_func)
    numba.config.CACHE_DIR = usual_folder


def _prune(versions: Path) -> None:
    with suppress(OSError):  # another artsim may be pruning too
        for version in list(versions.iterdir()):
            if time.time() - _last_use(version) > _UNUSED_SECONDS:
                shutil.rmtree(version, ignore_errors=True)


def _last_use(version: Path) -> float:
    if (version / _USED).exists():
        return (version / _USED).stat().st_mtime
    # Older releases do not write that file, so use the time at which their cache was last read.
    return max([version.stat().st_mtime, *(file.stat().st_atime for file in version.rglob("*.nb[ic]"))])
