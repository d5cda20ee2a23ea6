"""Python's own settings while background work runs. They are put back, as they may be a host program's."""

import gc
import sys
from contextlib import ExitStack

_SWITCH_INTERVAL = 0.0002  # how long a busy worker may hold up each call that paints
_COMPILER_OBJECTS = 60_000  # only the compiler leaves so many behind

_usual = ExitStack()
_may_freeze = False


def freeze_lasting_objects() -> None:
    """Now and after compiling: walking them would stall the window at every full collection.

    Only for a process that is artsim's own. A host's garbage would be kept for ever."""
    global _may_freeze
    _may_freeze = True
    gc.freeze()


def begin_background_work() -> None:
    """Garbage waits for its end. Collected on another thread, widgets would crash the program."""
    if gc.isenabled():
        gc.disable()
        _usual.callback(gc.enable)
    # Python keeps whole microseconds and rounds down, so without the half it could lose one.
    _usual.callback(sys.setswitchinterval, sys.getswitchinterval() + 0.5e-6)
    sys.setswitchinterval(_SWITCH_INTERVAL)


def end_background_work() -> None:
    if _may_freeze and gc.get_count()[0] > _COMPILER_OBJECTS:
        gc.freeze()
    _usual.close()
