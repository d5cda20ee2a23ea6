"""The limits on the size of data and networks."""

from artsim.core.errors import InputError

MAX_ROWS = 2_000_000
MAX_FEATURES = 16_384
MAX_VALUES = 200_000_000
MAX_CATEGORIES = 100_000


def check_size(rows: int, features: int) -> None:
    sizes = (
        (rows, MAX_ROWS, "rows"),
        (features, MAX_FEATURES, "features"),
        (rows * features, MAX_VALUES, "values"),
    )
    for size, limit, unit in sizes:
        if size > limit:
            raise InputError(f"The data has {size:,} {unit}; the limit is {limit:,}.")
