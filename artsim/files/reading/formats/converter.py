"""The program that `isolation` starts, with the arguments KIND PATH [SHEET]."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.reading.decoding import read_bytes
from artsim.files.reading.formats.isolation import REFUSED
from artsim.files.reading.formats.matlab import matlab_to_npz
from artsim.files.reading.formats.workbook import workbook_to_text

MAX_MEMORY = 8_000_000_000

CONVERTERS: dict[str, Callable[..., bytes]] = {"workbook": workbook_to_text, "MATLAB file": matlab_to_npz}


def main(kind: str, path: str, *arguments: str) -> int:
    if sys.platform != "win32":
        import resource

        # Two cells far apart make the library ask for every cell between them.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    try:
        sys.stdout.buffer.write(CONVERTERS[kind](read_bytes(Path(path)), *arguments))
    except InputError as error:
        sys.stdout.buffer.write(str(error).encode())
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
