"""How players misjudge a shot on the Infantry Target Type, each way as the verdict that it would give."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Call = Literal["miss", "normal", "critical"]


class Throw(NamedTuple):
    """`dr` is the subsequent one, which counts only after an Original 2."""

    basic: int
    modified: int
    drm: int
    original: int
    dr: int


def _call(number: int, final: int, throw: Throw, *, low_enough: bool) -> Call:
    if final > number:
        return "miss"
    lucky = throw.original == 2 and throw.dr <= max(number // 2, 1)
    return "critical" if low_enough or lucky else "normal"


def _against(number: int, final: int, throw: Throw) -> Call:
    return _call(number, final, throw, low_enough=2 * final < number)


def _folded(throw: Throw) -> Call:
    return _against(throw.modified - throw.drm, throw.original, throw)


def _original(throw: Throw) -> Call:
    final = throw.original + throw.drm
    return _call(throw.modified, final, throw, low_enough=2 * throw.original < throw.modified)


def _half(throw: Throw) -> Call:
    final = throw.original + throw.drm
    return _call(throw.modified, final, throw, low_enough=2 * final <= throw.modified)


def _basic(throw: Throw) -> Call:
    return _against(throw.basic, throw.original + throw.drm, throw)


def _snake_eyes(throw: Throw) -> Call:
    final = throw.original + throw.drm
    return _call(throw.modified, final, throw, low_enough=2 * final < throw.modified or throw.original == 2)


class Mistake(NamedTuple):
    call: Callable[[Throw], Call]
    words: str


MISTAKES = {
    "folded": Mistake(
        _folded, "folding the DRM into the TH#; a DRM changes the roll, never the number (C4.5)"
    ),
    "original": Mistake(_original, "testing the Original DR for a Critical Hit; it is the Final DR (C3.7)"),
    "half": Mistake(_half, "taking half the TH# as enough; the Final DR must be less than half (C3.7)"),
    "basic": Mistake(_basic, "using the Basic TH#; barrel and caliber change it first (C4.5)"),
    "two": Mistake(_snake_eyes, "taking any Original 2 as critical; at Infantry it needs the dr too (C3.7)"),
}
