"""The odds of a Gun Duel: one shot each, the first of which may void the second."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from boresight.analysis.one_shot import condition_odds, firings_by_dr, hit_effects, hits_by_dr
from boresight.analysis.stack import outcome_odds
from boresight.core.dice import EVERY_DR
from boresight.core.errors import IllegalError
from boresight.core.odds import Odds, certain, chained, grouped, tally
from boresight.rules.duel import First
from boresight.rules.effects.condition import UNTOUCHED, Condition, HitEffect, victim
from boresight.rules.effects.effect import IftEffect
from boresight.rules.next_shot import as_left, fallback_plan
from boresight.rules.plan import Plan, plan_shot
from boresight.rules.to_hit import panzerfaust
from boresight.rules.to_hit.roll import Hit

# Above any Final DR, for a side that gets no shot off.
_NEVER = 1000


class Fired(NamedTuple):
    final_dr: int
    target: Condition
    disarmed: bool = False
    """The target's Gun malfunctions under a Direct Hit (C11.4), whatever becomes of its men."""


class Ending(NamedTuple):
    attacker: Condition
    defender: Condition
    attacker_voided: bool = False
    defender_voided: bool = False

    def swapped(self) -> "Ending":
        return Ending(self.defender, self.attacker, self.defender_voided, self.attacker_voided)


def duel_odds(attacker: Plan, defender: Plan, first: First) -> Odds[Ending]:
    if first == "attacker":
        return _in_turn(attacker, defender)
    if first == "defender":
        return grouped(_in_turn(defender, attacker), Ending.swapped)
    answers = _shot_odds(defender)
    return chained(_shot_odds(attacker), lambda ours: grouped(answers, lambda theirs: _by_roll(ours, theirs)))


def _by_roll(attacker: Fired, defender: Fired) -> Ending:
    if attacker.final_dr < defender.final_dr and (attacker.target.silenced or attacker.disarmed):
        return Ending(UNTOUCHED, attacker.target, defender_voided=True)
    if defender.final_dr < attacker.final_dr and defender.target.silenced:
        return Ending(defender.target, UNTOUCHED, attacker_voided=True)
    return Ending(defender.target, attacker.target)


def _in_turn(first: Plan, second: Plan) -> Odds[Ending]:
    """Told as if the ATTACKER were the one to fire first."""

    def reply(left: tuple[Condition, bool]) -> Odds[Ending]:
        hurt, disarmed = left
        voided = certain(Ending(UNTOUCHED, hurt, defender_voided=True))
        if hurt.silenced or disarmed:
            return voided
        try:
            plan = plan_shot(replace(second.shot, firer=as_left(second.shot.firer, hurt)))
        except IllegalError:
            return voided  # Pinned before it could turn, say
        return grouped(_shot_odds(plan), lambda fired: Ending(fired.target, hurt))

    return chained(grouped(_shot_odds(first), lambda fired: (fired.target, fired.disarmed)), reply)


def _shot_odds(plan: Plan) -> Odds[Fired]:
    who, part, attacked = victim(plan.shot.target), plan.attack.parts[0], plan.under_fire[0]
    firings = firings_by_dr(plan.attack.weapon)

    @cache
    def with_ordinary_ammo() -> Odds[Fired]:
        fallback = fallback_plan(plan.shot)
        return _shot_odds(fallback) if fallback else certain(Fired(_NEVER, UNTOUCHED))

    def follow(rolled: tuple[int, Hit]) -> Odds[Fired]:
        place, hit = rolled
        dice = EVERY_DR[place]
        if not firings[place].had_ammo:
            return certain(Fired(_NEVER, UNTOUCHED)) if firings[place].fired else with_ordinary_ammo()
        if attacked.to_hit:
            final, effects = attacked.to_hit.test.final(dice).value, hit_effects(part.resolution, hit)
        else:
            assert isinstance(attacked.effect, IftEffect) and part.resolution
            final = dice.total + attacked.effect.normal.drm
            effects = grouped(
                outcome_odds(part.resolution.attack(hit), dice),
                lambda outcome: HitEffect(hit.result, outcome),
            )
        return chained(effects, lambda dealt: struck(final, dealt))

    @cache
    def struck(final: int, dealt: HitEffect) -> Odds[Fired]:
        left = condition_odds(who, UNTOUCHED, dealt)
        return grouped(left, lambda condition: Fired(final, condition, dealt.gun == "malfunction"))

    odds = chained(tally(((place, hit), ways) for place, hit, ways in hits_by_dr(part.test)), follow)
    modifiers = panzerfaust.check_modifiers(plan.shot)
    if modifiers is None:
        return odds
    return chained(
        panzerfaust.check_odds(modifiers),
        lambda check: odds if check == "shot" else certain(Fired(_NEVER, UNTOUCHED)),
    )
