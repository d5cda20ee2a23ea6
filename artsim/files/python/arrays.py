"""Arrays and data frames as rows, classes, names and weights. Rows are then read as a file is."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.given import WeightRows, as_matrix
from artsim.core.limits import check_size
from artsim.files.reading import Pasted, Role, Source
from artsim.files.reading.columns.classes import one_spelling
from artsim.files.reading.outline import Outline
from artsim.files.reading.source import Column, Content, Patterns, Table, Words
from artsim.files.typed.matrices import read_weights
from artsim.sim.dataset import Dataset

TITLE = "From Python"


def source_of(X: Any, guesses_roles: bool, wants_columns: bool = False, title: str = TITLE) -> Source:
    """Every column of an array is a feature. So is every number of a frame, unless it `guesses_roles`."""
    if isinstance(X, pd.Series):
        X = X.to_frame()
    if isinstance(X, pd.DataFrame):
        _check_shape(*X.shape)
        content: Content = _frame_as_table(X, None if guesses_roles else Role.FEATURE)
    else:
        content = _array_as_content(_numbers(X), wants_columns)
    return Source(title, content, Pasted("", title), Outline())


def _check_shape(rows: int, columns: int) -> None:
    if not (rows and columns):
        raise InputError(f"The data has no {'columns' if rows else 'rows'}.")
    check_size(rows, 1)


def _numbers(X: Any) -> Array:
    try:
        values = np.where(X.mask, np.nan, X) if isinstance(X, np.ma.MaskedArray) else np.asarray(X)
        values = values.astype(np.float64) if values.dtype == object else values
    except (TypeError, ValueError):
        values = np.zeros(0)
    if values.ndim not in (2, 3) or values.dtype.kind not in "biuf":
        raise InputError(
            "The data must be a file's path, example:NAME, a data frame, or numbers in rows of equal length."
        )
    return values


def _array_as_content(values: Array, wants_columns: bool) -> Content:
    """Three dimensions are a stack of images."""
    grid = (values.shape[1], values.shape[2]) if values.ndim == 3 else None
    _check_shape(len(values), int(np.prod(values.shape[1:])))
    values = values.reshape(len(values), -1)
    if np.isfinite(values).all() and not wants_columns:
        return Patterns(values, grid)
    return Table([Column.of_numbers("", column, Role.FEATURE) for column in values.T], grid=grid)


def _has_headers(frame: pd.DataFrame) -> bool:
    return not pd.api.types.is_integer_dtype(frame.columns)


def _frame_as_table(frame: pd.DataFrame, role: Role | None) -> Table:
    has_headers = _has_headers(frame)
    columns = []
    for name, series in frame.infer_objects().items():
        header = str(name) if has_headers else ""
        if pd.api.types.is_numeric_dtype(series) and series.dtype.kind != "c":
            columns.append(Column.of_numbers(header, series.to_numpy(np.float64, na_value=np.nan), role))
        else:
            columns.append(Column.of_text(header, series.astype("str").fillna("").tolist()))
    return Table(columns)


def weights_of(given: Any, name: str) -> WeightRows:
    """From a file, rows of numbers, or a frame such as `run.table("top-down")`."""
    if isinstance(given, Path):
        return read_weights(given)
    if isinstance(given, pd.DataFrame) and _has_headers(given):
        return read_weights(given.to_csv(index=False))
    return WeightRows(as_matrix(given, name))


def with_classes(data: Dataset, y: Any, known: tuple[str, ...] = ()) -> tuple[Dataset, list[Any]]:
    """Also returns the caller's own value for each class. 1.0 becomes "1" if that class is `known`."""
    try:
        codes, classes = pd.factorize(_of_kept_rows(data, y, "class"), sort=True)  # a missing one is NO_CLASS
    except TypeError:
        raise InputError("Each row's class must be one number or one text.") from None
    names = list(map(str, classes))
    if len(set(names)) < len(names):
        raise InputError("Two classes are written alike, as 1 and '1' are. Give all as text, or none.")
    if known:
        names, _ = one_spelling(Words(names, np.arange(len(names))), known)
    title = y.name if isinstance(y, pd.Series) and isinstance(y.name, str) else ""
    data = replace(data, class_names=tuple(names) or None, classes=codes.astype(np.int32), class_title=title)
    return data, list(classes)


def with_names(data: Dataset, names: Any) -> Dataset:
    column = _of_kept_rows(data, names, "name")
    return replace(data, row_names=tuple(map(str, np.where(pd.isna(column), "", column))))


def _of_kept_rows(data: Dataset, given: Any, noun: str) -> Array:
    """There is one for each row that was given, also for those that were left out."""
    column = np.asarray(given, object)
    column = column[:, 0] if column.shape[1:] == (1,) else column
    rows = np.sort(np.append(data.row_numbers, data.left_out))
    if column.shape != rows.shape:
        raise InputError(f"There must be one {noun} for each of the {len(rows):,} rows.")
    return column[np.searchsorted(rows, data.row_numbers)]
