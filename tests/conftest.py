"""Tests need no display, touch none of the user's folders, and try the same examples on every run."""

import os
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings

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
    home = tempfile.TemporaryDirectory(prefix="artsim-tests-")
    config.add_cleanup(home.cleanup)
    for kind in ("cache", "config", "data", "state"):
        folder = Path(home.name, kind)
        folder.mkdir()
        os.environ[f"XDG_{kind.upper()}_HOME"] = str(folder)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
