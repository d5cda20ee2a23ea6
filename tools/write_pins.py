"""Turns the output of `pip freeze` into constraints.txt, so that it installs on every system."""

import sys

# These may be older: on macOS 13, on Intel Macs, and for soupsieve on Debian 12's Python 3.11.2.
MAY_BE_OLDER = {
    "av",
    "llvmlite",
    "numba",
    "numpy",
    "numpy-typing-compat",
    "PySide6_Essentials",
    "shiboken6",
    "soupsieve",
}
# No version of these is built for both Python 3.11 and 3.15.
NEWER_FROM_3_15 = {"contourpy", "numpy", "numpy-typing-compat", "optype", "scipy", "scipy-stubs"}


def constraint(pin):
    name, version = pin.split("==")
    relation = "<=" if name in MAY_BE_OLDER else "=="
    marker = '; python_version < "3.15"' if name in NEWER_FROM_3_15 else ""
    return f"{name}{relation}{version}{marker}"


if __name__ == "__main__":
    print("# The tested versions. Remake with: make constraints")
    print(*map(constraint, sys.stdin.read().split()), sep="\n")
