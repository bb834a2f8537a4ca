"""What one shot of a fire phase can do to the weapon and its target together."""

from functools import lru_cache
from math import lcm

from boresight.analysis.one_shot import condition_odds, first_dr_odds, hit_effects, is_alone
from boresight.analysis.stack import stack_odds
from boresight.core.odds import Odds, chained, grouped
from boresight.rules.attack_numbers import AttackNumbers
from boresight.rules.effects.condition import ELIMINATED, UNTOUCHED, Condition, HitEffect, Victim
from boresight.rules.effects.resolution import Resolution
from boresight.rules.firing import Firing
from boresight.rules.to_hit.roll import Hit

Steps = tuple[dict[Firing, dict[Condition, int]], int]


@lru_cache(maxsize=16384)
def steps(attack: AttackNumbers, who: Victim, before: Condition, remember: frozenset[str]) -> Steps:
    """The weight of each way in which they can be left, and the total."""
    if is_alone(attack):
        part = attack.parts[0]
        branches = [
            (firing, weight, _after_hit(part.resolution, hit, who, before, remember))
            for (firing, hit), weight in first_dr_odds(part.test, attack.weapon).weights.items()
        ]
    else:
        branches = [
            (firing, weight, _after_blow(dealt, who, before, remember))
            for (firing, dealt), weight in stack_odds(attack, 0).weights.items()
        ]
    common, total = lcm(*[odds.total for _, _, odds in branches]), 0
    ways: dict[Firing, dict[Condition, int]] = {}
    for firing, weight, odds in branches:
        total += weight
        scale, weights = weight * (common // odds.total), ways.setdefault(firing, {})
        for condition, share in odds.weights.items():
            weights[condition] = weights.get(condition, 0) + scale * share
    return ways, total * common


@lru_cache(maxsize=32768)
def _after_hit(
    resolution: Resolution | None, hit: Hit, who: Victim, before: Condition, remember: frozenset[str]
) -> Odds[Condition]:
    return chained(hit_effects(resolution, hit), lambda dealt: _after_blow(dealt, who, before, remember))


@lru_cache(maxsize=4096)
def _after_blow(
    dealt: HitEffect, who: Victim, before: Condition, remember: frozenset[str]
) -> Odds[Condition]:
    odds = condition_odds(who, before, dealt)
    return grouped(odds, lambda after: _remembered(after, remember)) if who.vehicle else odds


def _remembered(condition: Condition, remember: frozenset[str]) -> Condition:
    if condition.destroyed:
        return condition if "burn" in remember else ELIMINATED
    kept = {name: getattr(condition, name) for name in remember - {"burn"}}
    return UNTOUCHED._replace(revealed=condition.revealed, **kept)
