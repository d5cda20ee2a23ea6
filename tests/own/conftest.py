import re
from pathlib import Path

import pytest

from artsim.models.own.base import DEFINED
from artsim.models.own.loading import installed
from tests.cli.conftest import artsim  # noqa: F401
from tests.gui.conftest import open_window  # noqa: F401

PAGE = (Path(__file__).parents[2] / "docs/own-model.md").read_text("utf-8")
SOURCE = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]


@pytest.fixture(autouse=True)
def no_models_left():
    yield
    DEFINED.clear()
    installed.cache_clear()


@pytest.fixture
def model_file(tmp_path):
    """Writes the manual's model, with any replacements made in its text."""

    def write(*replacements):
        source = SOURCE
        for old, new in zip(replacements[::2], replacements[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "mine.py").write_text(source, "utf-8")
        return tmp_path / "mine.py"

    return write
