"""The command line."""

import sys

import click

from artsim.cli.commands import commands
from artsim.core.errors import InputError


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0] not in (*commands.commands, "-h", "--help", "--version"):
        arguments = ["open", *arguments]
    try:
        commands(arguments, prog_name="artsim", standalone_mode=False)
    except InputError as error:
        sys.exit(f"artsim: {error}")
    except click.ClickException as error:
        sys.exit(f"artsim: {error.format_message()}")
    except MemoryError:
        sys.exit("artsim: There is not enough memory for this run.")
    except click.Abort:
        click.echo("artsim: Stopped.", err=True)
        sys.exit(130)
