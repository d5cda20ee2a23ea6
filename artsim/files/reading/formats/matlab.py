"""MATLAB's .mat files, up to version 7, turned into a NumPy archive by scipy."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.files.reading.limits import check_shape, check_unpacked_size

_HEADER_BYTES = 128
_COMPRESSED = 15


def matlab_to_npz(path: Path) -> bytes:
    from scipy.io import loadmat, whosmat

    data = path.read_bytes()
    if data.startswith(b"MATLAB 7.3"):
        raise InputError("It is a MATLAB 7.3 file. Save it again in MATLAB with save(..., '-v7').")
    for _, shape, _ in whosmat(path):
        check_shape(shape)
    if data.startswith(b"MATLAB"):
        _check_unpacked_size(data)
    variables = loadmat(path, simplify_cells=True)
    npz = io.BytesIO()
    with zipfile.ZipFile(npz, "w") as archive:
        for name, array in _arrays(variables).items():
            with archive.open(name, "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return npz.getvalue()


def _arrays(variables: dict[str, Any]) -> dict[str, Array]:
    """Matrices, sparse ones, lists of text, and the same inside structs."""
    arrays: dict[str, Array] = {}
    for name, value in variables.items():
        if isinstance(value, dict):
            arrays |= _arrays(value)
        elif hasattr(value, "toarray"):
            check_shape(value.shape)
            arrays[name] = value.toarray()
        elif isinstance(value, np.ndarray) and not name.startswith("__"):
            if not value.dtype.hasobject:
                arrays[name] = value
            elif all(isinstance(cell, str) for cell in value.flat):
                arrays[name] = value.astype(str)
    return arrays


def _check_unpacked_size(data: bytes) -> None:
    """A cell or a struct hides its size from `whosmat`, but each variable starts with its length."""
    order = "<u4" if data[_HEADER_BYTES - 2 : _HEADER_BYTES] == b"IM" else ">u4"
    position, total = _HEADER_BYTES, 0
    while position + 8 <= len(data):
        kind, length = np.frombuffer(data, order, 2, position).tolist()
        position += 8
        if kind == _COMPRESSED:
            tag = zlib.decompressobj().decompress(data[position : position + 1024], 8)
            total += int(np.frombuffer(tag, order)[1])
        position += length
    check_unpacked_size(total)
