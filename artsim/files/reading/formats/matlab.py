"""MATLAB's .mat files, up to version 7, turned into a NumPy archive by scipy."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.files.reading.limits import check_shape, check_unpacked_size

_HEADER_BYTES = 128
_COMPRESSED = 15


def matlab_to_npz(data: bytes) -> bytes:
    from scipy.io import loadmat, whosmat

    if data.startswith(b"MATLAB 7.3"):
        raise InputError("It is a MATLAB 7.3 file. Save it again in MATLAB with save(..., '-v7').")
    file: Any = io.BytesIO(data)  # scipy takes an open file, though its stubs do not say so
    for _, shape, _ in whosmat(file):
        check_shape(shape)
    if data.startswith(b"MATLAB"):
        _check_unpacked_size(data)
    variables = loadmat(file, simplify_cells=True)
    npz = io.BytesIO()
    with zipfile.ZipFile(npz, "w") as archive:
        for name, array in _arrays(variables):
            with archive.open(name, "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return npz.getvalue()


def _arrays(value: Any, path: str = "") -> Iterator[tuple[str, Array]]:
    """Matrices, sparse ones and lists of text, also inside structs and cells, each under its path."""
    if hasattr(value, "_fieldnames"):  # a struct that scipy has not simplified
        value = {name: getattr(value, name) for name in value._fieldnames}
    if isinstance(value, dict):
        for name, field in value.items():
            if not name.startswith("__"):
                yield from _arrays(field, f"{path}.{name}" if path else name)
    elif hasattr(value, "toarray"):
        check_shape(value.shape)
        yield path, value.toarray()
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        yield path, value
    elif isinstance(value, list | np.ndarray):
        yield from _elements(value if isinstance(value, list) else list(value.flat), path)


def _elements(items: list[Any], path: str) -> Iterator[tuple[str, Array]]:
    """Each item of a cell or a struct array is a sample if it is small, and otherwise a data set."""
    fields = [item if isinstance(item, dict) else {"": item} for item in items]
    columns = {name: [each.get(name) for each in fields] for name in fields[0]} if fields else {}
    if all(map(_are_samples, columns.values())):
        for name, column in columns.items():
            yield f"{path}.{name}".rstrip("."), np.array(column)
    else:
        for number, item in enumerate(items, 1):
            yield from _arrays(item, f"{path}({number})")


def _are_samples(values: list[Any]) -> bool:
    """Words, numbers, or vectors of one length."""
    if all(isinstance(value, np.ndarray) and not value.dtype.hasobject for value in values):
        return {value.shape for value in values} == {(values[0].size,)}
    return all(isinstance(value, str | int | float) for value in values)


def _check_unpacked_size(data: bytes) -> None:
    """A cell or a struct hides its size from `whosmat`, but each variable starts with its length."""
    order = "<u4" if data[_HEADER_BYTES - 2 : _HEADER_BYTES] == b"IM" else ">u4"
    position = _HEADER_BYTES
    total = 0
    while position + 8 <= len(data):
        kind, length = np.frombuffer(data, order, 2, position).tolist()
        position += 8
        if kind == _COMPRESSED:
            tag = zlib.decompressobj().decompress(data[position : position + 1024], 8)
            total += int(np.frombuffer(tag, order)[1])
        position += length
    check_unpacked_size(total)
