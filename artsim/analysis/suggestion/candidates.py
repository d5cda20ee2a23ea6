"""The short decimals among which a vigilance is suggested."""

from functools import cache

from artsim.analysis.decimals import MOST_PLACES


@cache
def fine_vigilances() -> tuple[float, ...]:
    """Thousandths, and finer ones towards 0 and 1, where the Gaussian models and those of angles work."""
    near_0 = (float(f"{digit}e-{places}") for places in range(4, MOST_PLACES + 1) for digit in range(1, 10))
    near_1 = (round(1 - digits / 10**places, places) for places in (4, 5, 6) for digits in range(10, 100))
    return tuple(sorted({0.0, *near_0, *(k / 1000 for k in range(1, 1000)), *near_1, 1.0}))


def coarse_vigilances(in_logs: bool) -> tuple[float, ...]:
    near_0 = (1e-12, 1e-9, 1e-6, 1e-4, 0.001, 0.01) if in_logs else ()
    middle = 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9
    return 0.0, *near_0, *middle, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995, 0.998, 0.999


def places_of(rho: float) -> int:
    """How many decimal places it is written with, which is at least two."""
    return next(places for places in range(2, MOST_PLACES + 1) if round(rho, places) == rho)
