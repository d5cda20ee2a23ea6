"""The command line."""

import gc
import sys
from functools import cache
from pathlib import Path
from typing import NoReturn

import click

from artsim.cli.terminal import say, showable
from artsim.core.errors import InputError


@cache
def _commands() -> click.Group:
    """What imports make lasts to the end. Searching it for garbage would take a quarter of a short run."""
    gc.disable()
    from artsim.cli.commands import commands

    gc.freeze()
    gc.enable()
    return commands


def main() -> None:
    commands = _commands()
    try:
        commands(_with_command(sys.argv[1:], commands), prog_name="artsim", standalone_mode=False)
    except InputError as error:
        _fail(str(error))
    except click.ClickException as error:
        _fail(error.format_message())
    except MemoryError:
        _fail("There is not enough memory for this run.")
    except OSError as error:
        sys.stdout = None  # if it is what failed, Python would try it again on leaving
        _fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part) + ".")
    except click.Abort:
        say(["artsim: Stopped."], aside=True)
        sys.exit(130)


def _with_command(arguments: list[str], commands: click.Group) -> list[str]:
    """The command is `open` unless one is given. A bare word that names no file is a misspelt one."""
    first = arguments[0] if arguments else ""
    is_own = first in (*commands.commands, "-h", "--help", "--version")
    return arguments if is_own or (first.isalpha() and not Path(first).exists()) else ["open", *arguments]


def _fail(message: str) -> NoReturn:
    sys.exit(showable(f"artsim: {message}", getattr(sys.stderr, "encoding", None)))
