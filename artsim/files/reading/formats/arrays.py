"""NumPy's .npy and .npz files, and which of a file's arrays are the data and its classes."""

import io
import math
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from typing import IO

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.files.reading.choices import Role
from artsim.files.reading.limits import check_archive, check_shape, check_table_size, check_unpacked_size
from artsim.files.reading.problems import damaged, quoted
from artsim.files.reading.progress import Progress, batches
from artsim.files.reading.source import Column, Table

_DATA_NAMES = ("x", "data", "features", "fea", "x_train")
_CLASS_NAMES = ("y", "label", "labels", "class", "classes", "target", "targets", "gnd", "y_train")


def read_npy(data: bytes, progress: Progress) -> Table:
    with damaged("a NumPy array"):
        array = _read_array(io.BytesIO(data))
    return _table(array, progress)


def read_npz(data: bytes, progress: Progress) -> Table:
    arrays = {}
    with damaged("a NumPy archive"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_archive(archive)
        for member in archive.infolist():
            with archive.open(member) as stream:
                arrays[member.filename.removesuffix(".npy")] = _read_array(stream)
    return _choose(arrays, progress)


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


def _choose(arrays: Mapping[str, Array], progress: Progress) -> Table:
    """The data is the array with a usual name or else the largest; a vector as long holds its classes."""
    numeric = [name for name, array in arrays.items() if array.dtype.kind in "biuf" and array.size > 1]
    if not numeric:
        raise InputError("It holds no array of numbers.")
    name = max(numeric, key=lambda n: (not _is_vector(arrays[n]), n.lower() in _DATA_NAMES, arrays[n].size))
    data = arrays[name]
    vectors = {n: array.ravel() for n, array in arrays.items() if _is_vector(array)}
    if name in vectors:  # x and y saved apart
        together = [_column(n, vector) for n, vector in vectors.items() if len(vector) == data.size]
        check_table_size(data.size, len(together))
        return Table(together)

    notes = [f"variable {quoted(name)}"]
    lengths = {len(vector) for n, vector in vectors.items() if n.lower() in _CLASS_NAMES}
    if data.shape[-1] in lengths and data.shape[0] not in lengths:
        data = np.moveaxis(data, -1, 0)
        notes.append("turned to match its classes")
    table = _table(data, progress)
    beside = [_column(n, vector) for n, vector in vectors.items() if len(vector) == table.rows]
    labels = [c for c in beside if not c.is_numeric or (c.is_whole and 2 * len(c.levels) <= table.rows + 2)]
    label = max(labels, key=lambda column: column.header.lower() in _CLASS_NAMES, default=None)
    columns = [replace(column, stated_role=Role.FEATURE) if label else column for column in table.columns]
    columns += [
        replace(column, stated_role=Role.CLASS if column is label else Role.IGNORED) for column in beside
    ]
    return replace(table, columns=columns, notes=tuple(notes))


def _is_vector(array: Array) -> bool:
    return array.size > 1 and array.size in array.shape and array.dtype.kind in "biufSU"


def _table(array: Array, progress: Progress) -> Table:
    if not array.size or not array.ndim or not array.dtype.itemsize:
        raise InputError("The array holds no rows.")
    if array.dtype.names:
        check_table_size(array.size, len(array.dtype.names))
        return Table([_column(name, array.ravel()[name]) for name in array.dtype.names])
    sides = [side for side in array.shape[1:] if side > 1]
    if len(sides) > 2:
        shape = "x".join(map(str, array.shape))
        raise InputError(f"The array is {shape}, but must be rows x features or rows x height x width.")
    check_table_size(len(array), math.prod(sides))
    grid = (
        (array.shape[1], array.shape[2]) if array.ndim == 3 else (sides[0], sides[1]) if sides[1:] else None
    )
    by_column = array.reshape(len(array), -1).T
    role = Role.FEATURE if grid else None
    columns = [
        _column("", values, role)
        for batch in batches(len(by_column), progress, 16)
        for values in by_column[batch]
    ]
    return Table(columns, grid=grid)


def _column(header: str, values: Array, role: Role | None = None) -> Column:
    if values.ndim == 1 and values.dtype.kind in "biuf":
        return Column.of_numbers(header, values, role)
    if values.ndim == 1 and values.dtype.kind in "SU":
        with damaged("an array of text"):
            cells = [cell.encode().decode().strip() for cell in values.astype(str).tolist()]
        return Column.of_text(header, cells, role)
    raise InputError(f"It holds values of type {values.dtype.name}, which are neither real numbers nor text.")
