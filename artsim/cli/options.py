"""The options that all commands share, and their values as `Options`."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from artsim.core.errors import InputError
from artsim.files.options import Options
from artsim.files.reading import Choices
from artsim.files.reading.choices import Bounds
from artsim.files.typed.matrices import read_weights
from artsim.models import MODELS, load_model
from artsim.sim.arrangement import Arrangement
from artsim.sim.experiment import MOST_EPOCHS
from artsim.sim.ordering import Order

_SEED = click.IntRange(0)
FILE = click.Path(path_type=Path)
force_option = click.option("--force", is_flag=True, help="Allow writing over the data file.")
test_option = click.option(
    "--test", type=FILE, metavar="FILE", help="Then classify FILE's rows, learning nothing."
)


def dimensions(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (sides := re.fullmatch(r"\s*0*([1-9]\d{0,8})\s*[xX×]\s*0*([1-9]\d{0,8})\s*", text)):
        raise click.BadParameter(f"“{text}” is not two whole numbers joined by x, such as 7x5.")
    return int(sides[1]), int(sides[2])


_OPTIONS = (
    click.option(
        "--model",
        metavar="NAME",
        help=f"{', '.join(MODELS)}, or your own as FILE.py. Default: chosen by the data.",
    ),
    click.option("--rho", metavar="R", help="Vigilance, from 0 to 1, or auto for a suggested one."),
    click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Any other parameter."),
    click.option(
        "--epochs",
        type=click.IntRange(1, MOST_EPOCHS),
        metavar="N",
        help="Exactly N passes. Default: until stable.",
    ),
    click.option("--top-down", type=FILE, metavar="FILE", help="Starting weights: a row for each category."),
    click.option("--bottom-up", type=FILE, metavar="FILE", help="Default: from the top-down ones."),
    click.option(
        "--order",
        type=click.Choice([order.value for order in Order]),
        help="The order of the rows. Default: the file's, or the one that was saved.",
    ),
    click.option(
        "--hold-out", type=float, metavar="SHARE", help="Test on this share of the rows, such as 0.3."
    ),
    click.option("--seed", type=_SEED, default=0, metavar="N", help="For all that is random. Default: 0."),
    click.option("--hold-out-seed", type=_SEED, metavar="N", help="Another seed for --hold-out alone."),
    click.option(
        "--label",
        metavar="COLUMN",
        help="The class column: a name, a number, a range of 0/1 columns, or none.",
    ),
    click.option("--columns", metavar="A,B", help="The feature columns: names, numbers or ranges."),
    click.option("--grid", metavar="HxW", callback=dimensions, help="Show each row as a grid."),
    click.option("--skip", type=click.IntRange(0), metavar="N", help="Skip the file's first N lines."),
    click.option("--part", metavar="NAME", help="The sheet or variable to read."),
    click.option("--transpose", is_flag=True, help="Samples are the file's columns."),
    click.option("--encoding", metavar="NAME", help="The text's encoding, such as gbk or windows-1250."),
    click.option("--decimal", type=click.Choice([".", ","]), metavar="MARK", help="The decimal mark: . or ,"),
    click.option("--ink", metavar="MARKS", help="The marks of a character bitmap that are 1."),
    click.option("--grey", is_flag=True, help="Keep the grey levels of pictures."),
)


def experiment_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _percents(_context: click.Context, _option: click.Parameter, text: str | None) -> list[float] | None:
    if text is None:
        return None
    try:
        numbers = [float(part.strip().removesuffix("%")) for part in text.split(",")]
    except ValueError:
        raise click.BadParameter(f"“{text}” is not percentages between commas, such as 5,10,25.") from None
    return [int(number) if number.is_integer() else number for number in numbers]


def noise_options(command: Callable[..., None]) -> Callable[..., None]:
    repeats = click.option(
        "--repeats", type=int, metavar="N", help="Noisy copies of each pattern. Default: 20."
    )
    noise = click.option(
        "--noise",
        metavar="5,10,25",
        callback=_percents,
        help="Then classify copies of the patterns with these percentages of their pixels flipped.",
    )
    return noise(repeats(command))


def as_options(
    model: str | None,
    rho: str | None,
    settings: tuple[str, ...],
    epochs: int | None,
    top_down: Path | None,
    bottom_up: Path | None,
    order: str | None,
    seed: int,
    hold_out: float | None,
    hold_out_seed: int | None,
    grey: bool,
    **reading: Any,
) -> Options:
    """`reading` holds fields of `Choices`."""
    parameters = dict(map(_setting, settings)) | ({} if rho is None else {"rho": rho})
    bounds = _bounds(parameters.pop("bounds")) if "bounds" in parameters else None
    return Options(
        Choices(bounds=bounds, grey=grey or None, **reading),
        load_model(model) if model else None,
        parameters,
        epochs,
        Arrangement(Order(order) if order else None, seed, hold_out, hold_out_seed),
        read_weights(top_down) if top_down else None,
        read_weights(bottom_up) if bottom_up else None,
    )


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set takes NAME=VALUE, such as alpha=0.01, and not “{text}”.")
    return name.strip().replace("-", "_"), value


def _bounds(text: str) -> Bounds:
    try:
        bounds = json.loads(f"[{text}]")
        low, high = bounds[0] if len(bounds) == 1 else bounds
    except (ValueError, TypeError):
        raise InputError("bounds must be LOW,HIGH, such as 0,10 or [0,-1],[10,1] for two features.") from None
    return low, high
