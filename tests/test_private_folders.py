"""The tests cannot reach the user's own settings, recovery files or cache."""

import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from tools.private_folders import use_private_folders


@pytest.mark.parametrize("system", ["unix.Unix", "macos.MacOS", "windows.Windows"])
def test_a_process_that_a_test_starts_has_private_folders_on_every_system(home, system):
    if sys.platform == "win32" and system != "windows.Windows":
        pytest.skip("its paths have another form")
    script = f"""
import platformdirs.{system.split(".")[0]}
if platformdirs.PlatformDirs.__name__ != "Windows" and {system == "windows.Windows"}:
    platformdirs.windows._is_fully_qualified = bool  # no path here has a drive
folders = platformdirs.{system}("artsim")
for kind in ("cache", "config", "data", "state"):
    print(getattr(folders, f"user_{{kind}}_dir"))
"""
    folders = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], encoding="utf-8")
    assert [Path(folder).is_relative_to(home) for folder in folders.splitlines()] == [True] * 4


def test_nothing_runs_if_a_folder_cannot_be_moved(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(platformdirs.PlatformDirs, "user_state_path", tmp_path / "theirs")
    with pytest.raises(SystemExit, match="theirs"):
        use_private_folders(tmp_path / "private")
