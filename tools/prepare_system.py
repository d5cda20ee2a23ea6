"""Install what pip cannot: Qt's system libraries, and the part of venv that Debian packages apart.

This runs before there is a virtual environment, so it uses the standard library alone.
"""

import ctypes
import importlib.util
import os
import platform
import shutil
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
NEWEST_ON_AN_INTEL_MAC = (3, 13)
# Each library, and its package on Debian and Ubuntu. They bring the others that Qt links, and a font.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}


def loads(library):
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def find_missing():
    """What is missing, each with the package that has it."""
    missing = {library: package for library, package in QT_LIBRARIES.items() if not loads(library)}
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        missing["Python's venv module"] = f"python3.{sys.version_info.minor}-venv"
    return missing


def install(missing):
    if not shutil.which("apt-get"):
        sys.exit(f"Install these with your system's package manager, then try again: {', '.join(missing)}")
    packages = list(missing.values())
    by_hand = f"As root, run this, then try again: apt-get install {' '.join(packages)}"
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        sys.exit(f"System packages are missing, and there is no sudo. {by_hand}")
    print(f"Installing missing system packages with {' '.join([*sudo, 'apt-get'])}:", *packages, flush=True)
    # One unreachable source fails the update, though the packages may well be in another.
    subprocess.call([*sudo, "apt-get", "update"])
    if subprocess.call([*sudo, "apt-get", "install", "--yes", "--no-install-recommends", *packages]):
        sys.exit(f"The system packages could not be installed. {by_hand}")


def main():
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"artsim needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Name another, as in: make run PYTHON=python3.11"
        )
    is_intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    if is_intel_mac and sys.version_info[:2] > NEWEST_ON_AN_INTEL_MAC:
        sys.exit(
            "On an Intel Mac, numba needs Python 3.13 or earlier. Name one, as in: make run PYTHON=python3.13"
        )
    if sys.platform == "linux":
        missing = find_missing()
        if missing:
            install(missing)


if __name__ == "__main__":
    main()
