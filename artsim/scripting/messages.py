"""Messages name the command line's options, which are keywords in Python."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from artsim.core.errors import InputError

# Users' text, which messages put in quotation marks, is matched only to be left alone.
_OPTION = re.compile(r"“.*?”|(?<![\w/\\-])--([a-z][a-z-]+)(?P<range> A-B)?")


def _as_keyword(found: re.Match[str]) -> str:
    return f"{found[1].replace('-', '_')}={'(A, B)' if found['range'] else ''}" if found[1] else found[0]


@contextmanager
def in_python_terms() -> Iterator[None]:
    """The error also loses its traceback through artsim's insides, which would bury its message."""
    try:
        yield
    except InputError as error:
        raise InputError(_OPTION.sub(_as_keyword, str(error))) from error.__cause__
