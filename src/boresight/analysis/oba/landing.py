"""Where a round lands, and which hexes its Blast Area then covers."""

from fractions import Fraction
from typing import NamedTuple

from boresight.board.hexes import Hex, distance
from boresight.core.dice import Rolls, every_roll
from boresight.core.odds import Odds
from boresight.rules.oba.placement import Accuracy, Request, extent_of_error


class HexChance(NamedTuple):
    hex: Hex
    lands: Fraction
    blast: Fraction


def landing_odds(ar: Hex, needed: Accuracy, request: Request) -> Odds[Hex]:
    def land(rolls: Rolls) -> Hex:
        if needed.passed_by(rolls.die("Accuracy", needed.rule)):
            return ar
        error = rolls.dice("Direction and Extent of Error", "C1.31")
        # Every direction is as likely as the next, so it does not matter which of them is numbered 1.
        return ar.step(error.colored, extent_of_error(error.white, request))

    return every_roll(land)


def blast_map(landings: Odds[Hex], radius: int) -> list[HexChance]:
    """Every hex that the Blast Area can cover, hexrow by hexrow."""
    centers: dict[Hex, list[Hex]] = {}
    for center in landings:
        for covered in _within(center, radius):
            centers.setdefault(covered, []).append(center)
    return [
        HexChance(each, landings.chance(each), landings.chance(*centers[each])) for each in sorted(centers)
    ]


def _within(center: Hex, radius: int) -> list[Hex]:
    span = range(-radius, radius + 1)
    around = [
        Hex(center.column + across, center.diagonal + down, center.board) for across in span for down in span
    ]
    return [each for each in around if distance(center, each) <= radius]
