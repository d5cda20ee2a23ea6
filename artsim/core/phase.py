"""The phases of a presentation."""

from enum import StrEnum


class Phase(StrEnum):
    READY = "ready"
    PRESENT = "present"
    CHOOSE = "choose"
    EXPECT = "expect"
    MATCH = "match"
    RESET = "reset"
    RESONATE = "resonate"
    LEARN = "learn"
    NO_FIT = "no fit"
    FINISH = "finish"
