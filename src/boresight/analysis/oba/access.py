"""How many Fire Missions a Draw Pile gives, and when Access is lost for good."""

from fractions import Fraction
from typing import NamedTuple

from boresight.core.odds import Odds, certain, chained, grouped
from boresight.rules.oba.pile import Pile


class AccessOdds(NamedTuple):
    missions: Odds[int]  # black chits drawn
    lost_by_draw: list[Fraction]  # the chance that Access is gone for good, after each draw


def access_odds(pile: Pile, draws: int) -> AccessOdds:
    piles = certain(pile)
    lost_by_draw = []
    for _ in range(draws):
        piles = chained(piles, _after_a_draw)
        lost_by_draw.append(grouped(piles, lambda left: left.lost).chance(True))
    missions = grouped(piles, lambda left: pile.black - left.black)
    return AccessOdds(Odds(dict(sorted(missions.weights.items()))), lost_by_draw)


def _after_a_draw(pile: Pile) -> Odds[Pile]:
    return certain(pile) if pile.lost or pile.empty else grouped(pile.chits(), pile.without)
