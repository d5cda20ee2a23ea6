import pytest

from artsim.core.errors import InputError
from artsim.files.reading import Choices, read


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file and gives its path."""

    def save(content, name="data.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def reading_of(saved):
    return lambda content, name="data.txt", **choices: read(saved(content, name), Choices(**choices))


@pytest.fixture
def refusal_of(reading_of):
    """The message with which a file is refused."""

    def refuse(*file, **choices):
        with pytest.raises(InputError) as refusal:
            reading_of(*file, **choices)
        return str(refusal.value)

    return refuse
