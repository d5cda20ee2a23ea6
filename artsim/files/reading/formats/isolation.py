"""Running a compiled reader in a process of its own.

On damaged bytes the workbook and MATLAB libraries can abort their process, which would take the
user's work with it. They also work in one long call, which only a separate process lets us cancel.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from artsim.core.errors import InputError
from artsim.core.progress import Progress

REFUSED = 65  # the converter's exit code when its output is a message for the user

_POLL_SECONDS = 0.05
_BYTES_PER_SECOND = 10_000_000  # a rough guess, to pace the progress bar


def convert(
    kind: Literal["workbook", "MATLAB file"], path: Path, size: int, progress: Progress, *arguments: str
) -> bytes:
    # -P keeps the working folder, which may hold anything, off the import path.
    command = [sys.executable, "-P", "-m", f"{__package__}.converter", kind, str(path), *arguments]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",  # each thread's buffer would count against the memory limit
    }
    quiet = subprocess.DEVNULL
    try:
        process = subprocess.Popen(
            command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, env=environment
        )
    except OSError as error:
        raise InputError(f"The reader for a {kind} cannot be started: {error.strerror}.") from None
    with process:
        try:
            output = _wait(process, 0.5 + size / _BYTES_PER_SECOND, progress)
        finally:
            process.kill()
    if process.returncode == REFUSED:
        raise InputError(output.decode())
    if process.returncode:
        raise InputError(f"The file is damaged, is too large for memory, or is not a {kind}.")
    return output


def _wait(process: "subprocess.Popen[bytes]", expected_seconds: float, progress: Progress) -> bytes:
    start = time.monotonic()
    while True:
        waited = time.monotonic() - start
        progress(waited / (waited + expected_seconds))
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=_POLL_SECONDS)[0]
