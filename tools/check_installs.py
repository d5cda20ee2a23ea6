"""Resolves artsim's dependencies for every system in docs/install.md, with uv: make installs.

Each must resolve with the pins and without, to versions that need no compiler there.
"""

import itertools
import os
import subprocess
import sys

PYTHONS = ("3.11.2", "3.12", "3.13", "3.14", "3.15")
# Each system's name, uv's name for it, its version if it is macOS, and its Pythons.
SYSTEMS = (
    ("Linux, x86-64", "x86_64-manylinux_2_34", "", PYTHONS),
    ("Linux, Arm", "aarch64-manylinux_2_39", "", PYTHONS),
    ("Windows, x86-64", "x86_64-pc-windows-msvc", "", PYTHONS),
    ("macOS 14, Apple silicon", "aarch64-apple-darwin", "14.0", PYTHONS),
    ("macOS 13, Apple silicon", "aarch64-apple-darwin", "13.0", PYTHONS[:4]),
    ("macOS 14, Intel", "x86_64-apple-darwin", "14.0", PYTHONS[:3]),
    ("macOS 13, Intel", "x86_64-apple-darwin", "13.0", PYTHONS[:3]),
)
ROUTES = {"newest": ["--extra=video"], "pinned": ["--extra=test", "--constraints=constraints.txt"]}


def fault(options, macos):
    """An installer takes a version that has only source, and then fails to build it."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--no-header", "--no-annotate"]
    command += ["--python", sys.executable]  # or uv looks for each Python, and fetches it
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    taken, built = (
        subprocess.run([*command, *options, *more], env=environment, capture_output=True, text=True)
        for more in ([], ["--only-binary=:all:"])
    )
    if taken.returncode or built.returncode:
        return built.stderr if built.returncode else taken.stderr
    return " ".join(f"{pin} has no wheel." for pin in taken.stdout.split() if pin not in built.stdout.split())


def main():
    faults = []
    for name, platform, macos, pythons in SYSTEMS:
        for python, route in itertools.product(pythons, ROUTES):
            options = [f"--python-platform={platform}", f"--python-version={python}", *ROUTES[route]]
            faults.append(fault(options, macos))
            print(f"{name}, Python {python}, {route}: {faults[-1] or 'resolves'}", flush=True)
    return any(faults)


if __name__ == "__main__":
    sys.exit(main())
