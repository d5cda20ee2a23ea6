"""The command line."""

import errno
import gc
import os
import sys
from contextlib import suppress
from functools import cache
from typing import NoReturn

import click

from artsim.cli.terminal import printable, say
from artsim.core.errors import InputError


@cache
def _commands() -> click.Group:
    """Import the commands with the garbage collector off. It would take a quarter of a short run."""
    gc.disable()
    from artsim.cli.commands import commands

    gc.freeze()
    gc.enable()
    return commands


def main() -> None:
    commands = _commands()
    arguments = _with_command(sys.argv[1:], commands)
    fail = _fail_in_dialog if arguments[0] == "open" and not sys.stderr else _fail
    try:
        commands(arguments, prog_name="artsim", standalone_mode=False)
    except InputError as error:
        fail(str(error))
    except click.ClickException as error:
        fail(error.format_message())
    except MemoryError:
        fail("There is not enough memory for this run.")
    except OSError as error:
        sys.stdout = None  # if it is what failed, Python would try it again on leaving
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            sys.exit(1)  # the pipe's reader has left, which click takes care of on other systems
        fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part) + ".")
    except click.Abort:
        say(["artsim: Stopped."], to_stderr=True)
        sys.exit(130)


def _with_command(arguments: list[str], commands: click.Group) -> list[str]:
    """The command is `open` unless one is given. A bare word that names no file is a misspelt one."""
    first = arguments[0] if arguments else ""
    is_own = first in (*commands.commands, "-h", "--help", "--version")
    is_misspelt = first.isalpha() and not os.path.lexists(first)
    return arguments if is_own or is_misspelt else ["open", *arguments]


def _fail(message: str) -> NoReturn:
    sys.exit(printable(f"artsim: {message}", getattr(sys.stderr, "encoding", None)))


def _fail_in_dialog(message: str) -> NoReturn:
    from artsim.gui.app.application import show_failure

    with suppress(InputError):  # there is no display either
        show_failure(message)
    sys.exit(1)
