"""The odds of one shot: the referee's own rules, run over every roll and counted."""

from fractions import Fraction
from functools import lru_cache

from boresight.analysis.stack import BETTER_OF_TWO, outcome_odds, stack_odds
from boresight.dice import EVERY_DR, each_dr, every_roll
from boresight.odds import Odds, certain, chained, grouped, tally
from boresight.rules.effects.attacks import DESTROYED, Attack, Outcome
from boresight.rules.effects.condition import ELIMINATED, UNTOUCHED, Blow, Condition, Victim, befall, victim
from boresight.rules.effects.resolution import Resolution
from boresight.rules.firing import Firing, WeaponTest
from boresight.rules.plan import Plan
from boresight.rules.to_hit.roll import NO_SHOT, Hit, HitTest, NoTest
from boresight.rules.volley import Volley


@lru_cache(maxsize=4096)
def hits_by_dr(test: HitTest | NoTest) -> tuple[tuple[int, Hit, int], ...]:
    """Each DR's place in `EVERY_DR`, a hit that it can give, and in how many of the six subsequent dr."""
    return tuple(each_dr(test.judge))


@lru_cache(maxsize=512)
def firings_by_dr(weapon: WeaponTest) -> tuple[Firing, ...]:
    return tuple([weapon.judge(dice) for dice in EVERY_DR])


@lru_cache(maxsize=4096)
def first_dr_odds(test: HitTest | NoTest, weapon: WeaponTest) -> Odds[tuple[Firing, Hit]]:
    """C3.9: one pair of dice decides both, so their chances are never multiplied."""
    firings = firings_by_dr(weapon)
    return tally(
        [
            ((firings[at], hit if firings[at].had_ammo else NO_SHOT), ways)
            for at, hit, ways in hits_by_dr(test)
        ]
    )


@lru_cache(maxsize=4096)
def _hit_odds(test: HitTest | NoTest, depletion: int | None) -> Odds[Hit]:
    return grouped(first_dr_odds(test, WeaponTest(depletion=depletion)), lambda both: both[1])


@lru_cache(maxsize=4096)
def _attack_odds(attack: Attack) -> Odds[Outcome]:
    return tally([(outcome, ways) for _, outcome, ways in each_dr(attack.resolve)])


@lru_cache(maxsize=16384)
def hit_blows(resolution: Resolution | None, hit: Hit) -> Odds[Blow]:
    """What one hit does to a unit that takes it alone."""
    if resolution is None or not hit.landed:
        return certain(Blow(hit.result))
    attack = resolution.attack(hit)
    if resolution.to_kill and (hit.multiple or resolution.tk_rolls > 1):
        outcomes = _best_of_several(resolution, hit)
    elif hit.multiple:
        outcomes = chained(BETTER_OF_TWO, lambda dice: outcome_odds(attack, dice))
    else:
        outcomes = _attack_odds(attack)
    return grouped(outcomes, lambda outcome: Blow(hit.result, outcome))


def _best_of_several(resolution: Resolution, hit: Hit) -> Odds[Outcome]:
    def keep_best(start: tuple[Outcome, tuple[Hit, ...]]) -> Odds[Outcome]:
        kept = certain(start[0])
        for later in start[1]:
            further = _attack_odds(resolution.attack(later))
            kept = tally(
                (resolution.best((held, new)), ways * more)
                for held, ways in kept.weights.items()
                for new, more in further.weights.items()
            )
        return kept

    firsts = tally(
        ((outcome, resolution.further_hits(hit, EVERY_DR[at])), ways)
        for at, outcome, ways in each_dr(resolution.attack(hit).resolve)
    )
    return chained(firsts, keep_best)


def _is_alone(volley: Volley) -> bool:
    parts = volley.parts
    return not volley.one_dr and (len(parts) == 1 or sum(part.resolution is not None for part in parts) == 1)


@lru_cache(maxsize=4096)
def firing_and_blow_odds(volley: Volley, index: int) -> Odds[tuple[Firing, Blow]]:
    """What becomes of the weapon and of one unit, together."""
    if not _is_alone(volley):
        return stack_odds(volley, index)
    part = volley.parts[index]
    return chained(
        first_dr_odds(part.test, volley.weapon),
        lambda both: grouped(hit_blows(part.resolution, both[1]), lambda blow: (both[0], blow)),
    )


def blow_odds(volley: Volley, index: int) -> Odds[Blow]:
    if not _is_alone(volley):
        return grouped(firing_and_blow_odds(volley, index), lambda both: both[1])
    part = volley.parts[index]
    return _lone_blow_odds(part.test, volley.weapon.depletion, part.resolution)


@lru_cache(maxsize=8192)
def _lone_blow_odds(
    test: HitTest | NoTest, depletion: int | None, resolution: Resolution | None
) -> Odds[Blow]:
    return chained(_hit_odds(test, depletion), lambda hit: hit_blows(resolution, hit))


@lru_cache(maxsize=16384)
def condition_odds(who: Victim, before: Condition, blow: Blow) -> Odds[Condition]:
    return every_roll(lambda rolls: befall(who, before, blow, rolls))


def kill_chance(plan: Plan) -> Fraction:
    who, blows = victim(plan.shot.target), blow_odds(plan.volley, 0)
    if who.vehicle:
        return grouped(blows, lambda blow: blow.result).chance(*DESTROYED)
    return chained(blows, lambda blow: condition_odds(who, UNTOUCHED, blow)).chance(ELIMINATED)
