"""The odds of Random Selection (A.9), counted rather than rolled out, since a stack has 6^n rolls."""

from functools import lru_cache
from math import comb

from boresight.dice import FACES
from boresight.odds import Odds, tally


@lru_cache(maxsize=1024)
def chosen_odds(units: int, count: int = 1) -> Odds[bool]:
    """Whether one given unit is among the `count` chosen from `units`."""
    rivals = units - 1
    ways = sum(
        comb(rivals, higher) * (6 - die) ** higher * die ** (rivals - higher)
        for die in FACES
        for higher in range(min(count, units))
    )
    return tally([(True, ways), (False, 6**units - ways)])


@lru_cache(maxsize=4096)
def highest_odds(own: bool, group: int, rest: int) -> Odds[tuple[bool, int]]:
    """Who rolls highest: whether our own unit does (if it rolls at all), and how many of a group."""
    units = own + group + rest
    # The ways in which a given set of units, and nobody else, ties for the highest dr.
    ties = [0, *(sum((die - 1) ** (units - size) for die in FACES) for size in range(1, units + 1))]
    return tally(
        ((mine, picked), comb(group, picked) * comb(rest, more) * ties[mine + picked + more])
        for mine in ((False, True) if own else (False,))
        for picked in range(group + 1)
        for more in range(rest + 1)
    )
