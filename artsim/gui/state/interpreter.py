"""Python's settings during background work. They are restored, since a host program may own them."""

import gc
import sys
from contextlib import ExitStack

_SWITCH_INTERVAL = 0.0002  # how long a busy worker may hold up each call that paints
_COMPILER_OBJECTS = 60_000  # only the compiler leaves so many behind

_restore_settings = ExitStack()
_may_freeze = False


def freeze_lasting_objects() -> None:
    """Exempt today's objects, and later the compiler's, from collection, which would stall the window.

    Call it only in artsim's own process: a host program's garbage would never be freed.
    """
    global _may_freeze
    _may_freeze = True
    gc.freeze()


def begin_background_work() -> None:
    """Disable the cyclic collector. Collecting a widget on another thread would crash the program."""
    if gc.isenabled():
        gc.disable()
        _restore_settings.callback(gc.enable)
    # Python keeps whole microseconds and rounds down, so without the half it could lose one.
    _restore_settings.callback(sys.setswitchinterval, sys.getswitchinterval() + 0.5e-6)
    sys.setswitchinterval(_SWITCH_INTERVAL)


def end_background_work() -> None:
    if _may_freeze and gc.get_count()[0] > _COMPILER_OBJECTS:
        gc.freeze()
    _restore_settings.close()
