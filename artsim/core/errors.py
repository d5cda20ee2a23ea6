"""The one exception whose message is written for users."""


class InputError(ValueError):
    """A file, parameter or value that cannot be used. The message names the cause."""
