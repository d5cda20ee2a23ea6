"""Writing a file so that a full disk or a kill leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from artsim.core.errors import InputError


def real_path(path: Path) -> Path:
    """`Path.resolve` would raise on a loop of links."""
    return Path(os.path.realpath(path))


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    target = real_path(path)  # a link stays a link
    temporary = target.parent / f".artsim-{uuid.uuid4().hex}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(
                f"Cannot write {path}: it is {'read-only' if target.is_file() else 'not a file'}."
            )
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            temporary.unlink()
