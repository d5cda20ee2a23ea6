"""NumPy's .npy and .npz files, and an array as a table."""

import io
import math
import zipfile
from typing import IO

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.files.reading.batches import batches
from artsim.files.reading.choices import Role
from artsim.files.reading.limits import check_archive, check_shape, check_table_size, check_unpacked_size
from artsim.files.reading.problems import damaged
from artsim.files.reading.source import Column, Table


def read_npy(data: bytes) -> Array:
    with damaged("a NumPy array"):
        return _read_array(io.BytesIO(data))


def read_npz(data: bytes) -> dict[str, Array]:
    arrays = {}
    with damaged("a NumPy archive"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_archive(archive)
        for member in archive.infolist():
            with archive.open(member) as stream:
                arrays[member.filename.removesuffix(".npy")] = _read_array(stream)
    return arrays


def _read_array(stream: IO[bytes]) -> Array:
    npy = np.lib.format
    read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(stream)
    if dtype.hasobject:
        raise InputError("It holds pickled Python objects, which are never opened. Save an array of numbers.")
    check_shape(shape)
    check_unpacked_size(math.prod(shape) * dtype.itemsize)
    stream.seek(0)
    return npy.read_array(stream, allow_pickle=False)


def array_table(array: Array, transpose: bool, progress: Progress) -> Table:
    """Transposed, the samples lie along the last axis."""
    if not array.size or not array.ndim or not array.dtype.itemsize:
        raise InputError("The array holds no rows.")
    if array.dtype.names:
        check_table_size(array.size, len(array.dtype.names))
        return Table([array_column(name, array.ravel()[name]) for name in array.dtype.names])
    if transpose:
        turned = np.moveaxis(array, -1, 0) if array.ndim > 1 else array[None]
        return array_table(turned, False, progress).as_transposed()
    sides = [side for side in array.shape[1:] if side > 1]
    if len(sides) > 2:
        shape = "x".join(map(str, array.shape))
        raise InputError(f"The array is {shape}, but must be rows x features or rows x height x width.")
    check_table_size(len(array), math.prod(sides))
    if array.ndim == 3:  # a grid may be one pixel high or wide
        sides = list(array.shape[1:])
    grid = (sides[0], sides[1]) if len(sides) == 2 else None
    by_column = array.reshape(len(array), -1).T
    role = Role.FEATURE if grid else None
    columns = [
        array_column("", values, role)
        for batch in batches(len(by_column), progress, 16)
        for values in by_column[batch]
    ]
    return Table(columns, grid=grid)


def array_column(header: str, values: Array, role: Role | None = None) -> Column:
    if values.ndim == 1 and values.dtype.kind in "biuf":
        return Column.of_numbers(header, values, role)
    if values.ndim == 1 and values.dtype.kind in "SU":
        with damaged("an array of text"):
            cells = [cell.encode().decode().strip() for cell in values.astype(str).tolist()]
        return Column.of_text(header, cells, role)
    raise InputError(f"It holds values of type {values.dtype.name}, which are neither real numbers nor text.")
