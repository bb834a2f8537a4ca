"""Random Selection (A.9), counted, against the same thing rolled out die by die."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

from boresight.analysis.selection import chosen_odds, picked_odds


def every_throw(dice):
    return itertools.product(range(1, 7), repeat=dice)


def highest(throw):
    return [place for place, die in enumerate(throw) if die == max(throw)]


@pytest.mark.parametrize(("units", "count"), list(itertools.product(range(1, 6), (1, 2, 3, 7))))
def test_the_highest_and_all_that_tie_with_the_last_are_chosen(units, count):
    chosen = sum(throw[0] >= min(sorted(throw)[-count:]) for throw in every_throw(units))
    assert chosen_odds(units, count).chance(True) == Fraction(chosen, 6**units)


# A word for each Location, a letter for each unit: our own, a marked one, or another.
@pytest.mark.parametrize(
    "layout", ["o", "om", "omx", "ommx", "o m", "om x", "ox mm", "o m x", "mx m", "omm x"]
)
def test_a_location_is_chosen_and_then_units_in_it(layout):
    locations, found = layout.split(), Counter()
    throws = [every_throw(len(locations)), *[every_throw(len(units)) for units in locations]]
    for outer, *inner in itertools.product(*throws):
        chosen = [locations[place][unit] for place in highest(outer) for unit in highest(inner[place])]
        found["o" in chosen, chosen.count("m")] += 1
    groups = tuple(("o" in units, units.count("m"), units.count("x")) for units in locations)
    assert dict(picked_odds(groups)) == {
        picks: Fraction(ways, found.total()) for picks, ways in found.items()
    }
