"""The disk cache of compiled loops. If anything is wrong with a file, the loop is compiled again."""

import pickle
import shutil
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, serialize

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


def cache_on_disk(dispatchers: Iterable[Any], folder: Path) -> None:
    """Cache in a `cache_folder`, if it is writable."""
    version = folder.parent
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
