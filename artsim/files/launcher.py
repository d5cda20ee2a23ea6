"""A Linux launcher entry for this installation, which also opens .artsim files."""

import re
import shutil
import subprocess
import sys
from contextlib import suppress

import platformdirs

from artsim.files.atomic import write_atomically
from artsim.files.resources import resource


def _exec_argument(text: str) -> str:
    """Quoted as the Desktop Entry Specification has it, where a backslash is escaped twice."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", text).replace("\\", "\\\\").replace("%", "%%") + '"'


def install_launcher() -> None:
    home = platformdirs.user_data_path()
    entry = (
        resource("linux/artsim.desktop")
        .read_text("utf-8")
        .replace("Exec=artsim", f"Exec={_exec_argument(sys.executable)} -m artsim")
    )
    files = {
        "applications/artsim.desktop": entry.encode(),
        "mime/packages/artsim.xml": resource("linux/artsim.xml").read_bytes(),
        "icons/hicolor/scalable/apps/artsim.svg": resource("icons/artsim.svg").read_bytes(),
    }
    for name, contents in files.items():
        with suppress(OSError):  # writing then fails, and says why
            (home / name).parent.mkdir(parents=True, exist_ok=True)
        with write_atomically(home / name) as file:
            file.write(contents)
    for tool, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if shutil.which(tool):
            subprocess.run([tool, home / folder], capture_output=True, check=False)
