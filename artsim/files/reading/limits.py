"""The limits, checked before a file is unpacked or it is known which columns are features."""

import math
import zipfile

from artsim.core.errors import InputError
from artsim.core.limits import MAX_FEATURES, MAX_VALUES, check_size

MAX_BYTES = 20 * MAX_VALUES
MAX_UNPACKED_BYTES = 10 * MAX_VALUES  # a float64 each, and room for classes
SPARE_COLUMNS = 16  # a table at the limit of features may still have ids, names and a class


def check_table_size(rows: int, columns: int) -> None:
    check_size(rows, columns if columns > MAX_FEATURES + SPARE_COLUMNS else max(1, columns - SPARE_COLUMNS))


def check_shape(shape: tuple[int, ...]) -> None:
    """Before an array is unpacked, and so before it is known which way round it lies."""
    if math.prod(shape) > MAX_VALUES:
        check_table_size(shape[0], math.prod(shape[1:]))


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"It unpacks to more than {MAX_UNPACKED_BYTES:,} bytes, which is the limit.")


def check_archive(archive: zipfile.ZipFile) -> None:
    check_unpacked_size(sum(member.file_size for member in archive.infolist()))
