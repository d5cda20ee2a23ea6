"""Keeps tests, benchmarks and the manual's pictures out of the user's own settings and recovery files."""

import os
from pathlib import Path

import platformdirs

# platformdirs reads the first four on Linux and macOS, and the last two on Windows.
_VARIABLES = {
    "XDG_CACHE_HOME": "cache",
    "XDG_CONFIG_HOME": "config",
    "XDG_DATA_HOME": "data",
    "XDG_STATE_HOME": "state",
    "WIN_PD_OVERRIDE_APPDATA": "roaming",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA": "local",
}


def private_variables(home):
    return {variable: str(Path(home, name)) for variable, name in _VARIABLES.items()}


def use_private_folders(home):
    """For this process and those that it starts. It stops the program if a folder stays outside `home`."""
    os.environ |= private_variables(home)
    folders = platformdirs.PlatformDirs("artsim")
    for kind in ("cache", "config", "data", "state"):
        folder = getattr(folders, f"user_{kind}_path")
        if not folder.is_relative_to(home):
            raise SystemExit(f"Stopped, so as not to change {folder}. Upgrade platformdirs.")
        folder.parent.mkdir(parents=True, exist_ok=True)
