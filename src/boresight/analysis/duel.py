"""The odds of a Gun Duel: one shot each, the first of which may void the second."""

from functools import cache
from typing import NamedTuple

from boresight.analysis.one_shot import condition_odds, firings_by_dr, hit_effects, hits_by_dr
from boresight.analysis.stack import outcome_odds
from boresight.core.dice import EVERY_DR
from boresight.core.errors import IllegalError
from boresight.core.odds import Odds, certain, chained, grouped, tally
from boresight.model.actions import Fire
from boresight.model.game import Game
from boresight.rules.duel import First
from boresight.rules.effects.condition import UNTOUCHED, Condition, HitEffect, victim
from boresight.rules.effects.effect import IftEffect
from boresight.rules.firing import Firing
from boresight.rules.game.aftermath import Result, after_fire, commitment
from boresight.rules.game.attempt import Attempt, attempt
from boresight.rules.game.harm import harmed
from boresight.rules.game.lone import ordinary_shot
from boresight.rules.to_hit import panzerfaust
from boresight.rules.to_hit.roll import Hit

# Above any Final DR, for a side that gets no shot off.
_NEVER = 1000


class Fired(NamedTuple):
    final_dr: int
    harm: Condition

    @property
    def silences(self) -> bool:
        """A Direct Hit that breaks a Gun voids its shot, whatever becomes of its men (C11.4)."""
        return self.harm.silenced or self.harm.gun is not None


_NO_SHOT = certain(Fired(_NEVER, UNTOUCHED))


class Ending(NamedTuple):
    attacker: Condition
    defender: Condition
    attacker_voided: bool = False
    defender_voided: bool = False

    def swapped(self) -> "Ending":
        return Ending(self.defender, self.attacker, self.defender_voided, self.attacker_voided)


def duel_odds(attacker: tuple[Game, Fire], defender: tuple[Game, Fire], first: First) -> Odds[Ending]:
    """Each side's shot, in the game as that shot would find it if nothing had been hit."""
    if first == "attacker":
        return _in_turn(attacker, defender)
    if first == "defender":
        return grouped(_in_turn(defender, attacker), Ending.swapped)
    answers = _shot_odds(*defender)
    return chained(
        _shot_odds(*attacker), lambda ours: grouped(answers, lambda theirs: _by_roll(ours, theirs))
    )


def _by_roll(attacker: Fired, defender: Fired) -> Ending:
    if attacker.final_dr < defender.final_dr and attacker.silences:
        return Ending(UNTOUCHED, attacker.harm, defender_voided=True)
    if defender.final_dr < attacker.final_dr and defender.silences:
        return Ending(defender.harm, UNTOUCHED, attacker_voided=True)
    return Ending(defender.harm, attacker.harm)


def _in_turn(first: tuple[Game, Fire], second: tuple[Game, Fire]) -> Odds[Ending]:
    """Told as if the ATTACKER were the one to fire first."""
    game, action = second

    def reply(harm: Condition) -> Odds[Ending]:
        hurt = game.with_pieces(harmed(game.piece(action.firer), harm, game.context.date))
        try:
            return grouped(_shot_odds(hurt, action), lambda fired: Ending(fired.harm, harm))
        except IllegalError:
            return certain(Ending(UNTOUCHED, harm, defender_voided=True))

    return chained(grouped(_shot_odds(*first), lambda fired: fired.harm), reply)


def _shot_odds(game: Game, action: Fire) -> Odds[Fired]:
    return _odds_of(game, attempt(game, action, usual_morale=True))


def _odds_of(game: Game, tried: Attempt) -> Odds[Fired]:
    plan = tried.plan
    who, part, attacked = victim(plan.shot.target), plan.numbers.parts[0], plan.under_fire[0]
    firings = firings_by_dr(plan.numbers.weapon)

    @cache
    def without_it(firing: Firing) -> Odds[Fired]:
        after = after_fire(game, commitment(game, tried), Result(firing))
        fallback = None if firing.fired else ordinary_shot(after, plan.shot.action, usual_morale=True)
        return _odds_of(after, fallback) if fallback else _NO_SHOT

    def follow(rolled: tuple[int, Hit]) -> Odds[Fired]:
        place, hit = rolled
        dice = EVERY_DR[place]
        if not firings[place].had_ammo:
            return without_it(firings[place])
        if attacked.to_hit:
            final, effects = attacked.to_hit.test.final(dice).value, hit_effects(part.resolution, hit)
        else:
            assert isinstance(attacked.effect, IftEffect) and part.resolution
            final = dice.total + attacked.effect.normal.drm
            outcomes = outcome_odds(part.resolution.attack(hit), dice)
            effects = grouped(outcomes, lambda outcome: HitEffect(hit.result, outcome))
        return chained(effects, lambda dealt: struck(final, dealt))

    @cache
    def struck(final: int, dealt: HitEffect) -> Odds[Fired]:
        return grouped(condition_odds(who, dealt), lambda harm: Fired(final, harm))

    odds = chained(tally(((place, hit), ways) for place, hit, ways in hits_by_dr(part.test)), follow)
    modifiers = panzerfaust.check_modifiers(plan.shot)
    if modifiers is None:
        return odds
    return chained(panzerfaust.check_odds(modifiers), lambda check: odds if check == "shot" else _NO_SHOT)
