"""How a fact is declared.

A fact is a field of a question with a `Fact` in its annotation. The page's controls, the command's flags, a
sheet's columns, the reference and what a game forgets at the end of a turn all follow from that one line.
"""

from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from boresight.charts.terms import Kind

Side = Literal["firer", "target", "both"]
Lasts = Literal["printed", "game", "place", "turn", "shot"]

EVERY_KIND: frozenset[Kind] = frozenset(get_args(Kind))


class Fact(NamedTuple):
    """What a field means to a player.

    `side` is the end of a shot on which it can matter, and `kinds` are the units that can have it. `lasts`
    says how long it holds: it is `printed` on the counter, or holds for the `game` until something changes
    it, while the unit keeps its `place`, for the Player `turn`, or for one `shot` at one target. `default` is
    the value that says the same as leaving it out, where that is not a plain no or 0. A `presumed` fact can
    hold though nobody stated it, as a Gun is Emplaced, so the player needs a way to deny it.
    """

    label: str
    meaning: str
    side: Side = "both"
    kinds: frozenset[Kind] = EVERY_KIND
    lasts: Lasts = "game"
    topic: str = ""
    default: object = None
    presumed: bool = False


@cache
def facts_of(shape: type) -> dict[str, Fact]:
    """The declared facts of a question or a unit, by field, those of its bases first."""
    found: dict[str, Fact] = {}
    for base in reversed(shape.__mro__):
        hints: dict[str, Any] = getattr(base, "__annotations__", {})
        for name, hint in hints.items():
            if get_origin(hint) is Annotated and isinstance(hint.__metadata__[-1], Fact):
                found[name] = hint.__metadata__[-1]
    return found
