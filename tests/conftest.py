"""Tests need no display, touch none of the user's folders, and try the same examples on every run."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tools.private_folders import use_private_folders

_HOME = pytest.StashKey[Path]()

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_configure(config):
    home = tempfile.TemporaryDirectory(prefix="artsim-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    config.stash[_HOME] = Path(home.name)
    use_private_folders(home.name)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture
def home(pytestconfig):
    """The folder that holds this run's settings, recovery files and cache."""
    return pytestconfig.stash[_HOME]
