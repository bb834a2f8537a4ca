"""The odds for one unit when an IFT DR falls on several, with Random Selection between them."""

from collections.abc import ItemsView, Sequence
from functools import cache, lru_cache

from boresight.analysis.selection import Picks, chosen_odds, picked_odds
from boresight.core.dice import EVERY_DR, Dice, Rolls, every_roll
from boresight.core.odds import Odds, certain, chained, grouped, tally
from boresight.rules.attack_numbers import AttackNumbers, Pool, UnitNumbers
from boresight.rules.effects.attacks import Attack, Outcome
from boresight.rules.effects.condition import HitEffect
from boresight.rules.effects.resolution import better_on_ift
from boresight.rules.firing import Firing
from boresight.rules.to_hit.roll import Hit

Hits = tuple[Hit, ...]

ONE_DR: Odds[Dice] = Odds(dict.fromkeys(EVERY_DR, 1))
BETTER_OF_TWO: Odds[Dice] = tally(
    (better_on_ift(first, second), 1) for first in EVERY_DR for second in EVERY_DR
)


@lru_cache(maxsize=16384)
def outcome_odds(attack: Attack, dice: Dice) -> Odds[Outcome]:
    return every_roll(lambda rolls: attack.resolve(dice, rolls))


@lru_cache(maxsize=1024)
def stack_odds(attack: AttackNumbers, index: int) -> Odds[tuple[Firing, HitEffect]]:
    """What becomes of the weapon and of one unit, together."""
    effects = cache(lambda hits, dice: _effects(attack, index, hits, dice))

    def follow(rolled: tuple[Firing, Hits, Dice | None]) -> Odds[tuple[Firing, HitEffect]]:
        return grouped(effects(*rolled[1:]), lambda dealt: (rolled[0], dealt))

    return chained(_first_dr_odds(attack), follow)


@lru_cache(maxsize=256)
def _first_dr_odds(attack: AttackNumbers) -> Odds[tuple[Firing, Hits, Dice | None]]:
    def first_dr(rolls: Rolls) -> tuple[Firing, Hits, Dice | None]:
        dice = rolls.dice("to_hit", "C3.3")
        firing, hits = attack.judge(dice, rolls)
        return firing, hits, dice if attack.one_dr else None

    return every_roll(first_dr)


def _effects(attack: AttackNumbers, index: int, hits: Hits, dice: Dice | None) -> Odds[HitEffect]:
    if not hits[index].landed:
        return certain(HitEffect(hits[index].result))
    twice = hits[index].multiple and attack.earns_two_drs(hits)
    effect_dice = certain(dice) if dice else BETTER_OF_TWO if twice else ONE_DR
    return chained(effect_dice, lambda rolled: _given_dr(attack, index, hits, rolled))


def _given_dr(attack: AttackNumbers, index: int, hits: Hits, dice: Dice) -> Odds[HitEffect]:
    def struck(fate: tuple[Hit, int]) -> Odds[HitEffect]:
        hit, mates = fate
        if not hit.landed:
            return certain(HitEffect(hit.result))
        pool = _pool(attack.parts[index], hit, dice)
        drawn = chosen_odds(mates + 1, pool.chosen) if pool else certain(True)
        outcomes = _outcomes(attack.parts[index], hit, dice)
        return chained(
            drawn,
            lambda chosen: grouped(outcomes, lambda outcome: HitEffect(hit.result, outcome, not chosen)),
        )

    contested = [attack.contested(hit) for hit in hits]
    passed = [attack.passed_over(hit) if draws else hit for hit, draws in zip(hits, contested, strict=True)]

    def mates_of(own: Hit, theirs: Sequence[Hit]) -> set[int]:
        """The others who would be in one draw with our unit, if they took these hits."""
        pool = _pool(attack.parts[index], own, dice)
        parts = enumerate(zip(attack.parts, theirs, strict=True))
        return {
            unit for unit, (part, hit) in parts if pool and unit != index and _pool(part, hit, dice) == pool
        }

    if_passed = mates_of(passed[index], passed)
    if not any(contested):
        return struck((hits[index], len(if_passed)))

    def picks(marked: set[int]) -> ItemsView[Picks, int]:
        by_location: dict[int, set[int]] = {}
        for unit, part in enumerate(attack.parts):
            if contested[unit]:
                by_location.setdefault(part.location, set()).add(unit)
        groups = [
            (index in units, len(units & marked), len(units - marked - {index}))
            for units in by_location.values()
        ]
        return picked_odds(tuple(groups)).weights.items()

    # If our unit is chosen, its mates are those chosen with it; if not, those not chosen either.
    fates = [
        ((hits[index], picked), ways) for (mine, picked), ways in picks(mates_of(hits[index], hits)) if mine
    ]
    fates += [
        ((passed[index], len(if_passed) - picked), ways)
        for (mine, picked), ways in picks(if_passed)
        if not mine
    ]
    return chained(tally(fates), struck)


def _outcomes(part: UnitNumbers, hit: Hit, dice: Dice) -> Odds[Outcome]:
    assert part.resolution is not None
    return outcome_odds(part.resolution.attack(hit), dice)


def _pool(part: UnitNumbers, hit: Hit, dice: Dice) -> Pool | None:
    # Only a vehicle's result can hang on a further dr, and its pool does not depend on the result.
    return part.pool(hit, next(iter(_outcomes(part, hit, dice))).result) if hit.landed else None
