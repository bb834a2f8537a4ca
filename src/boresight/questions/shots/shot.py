"""`shot`: the numbers and odds of one shot and, given the dice, the verdict."""

from fractions import Fraction
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from boresight.analysis.one_shot import firings_by_dr, goal_chance, unit_odds
from boresight.charts.terms import Ammo
from boresight.core.dice import RollNeeded
from boresight.core.errors import InvalidError
from boresight.core.odds import Odds
from boresight.model.actions import Fire
from boresight.model.game import Game
from boresight.model.numbers import Modifier, total
from boresight.questions.shots.again import again
from boresight.questions.shots.effect_answer import Effect, effect_answer
from boresight.questions.shots.fields import ShotFields, as_game
from boresight.questions.shots.plainly_used import plainly_used
from boresight.questions.shots.rolled import DiceGiven, Roll, Rolled, next_roll, rolls_of
from boresight.questions.shots.to_hit_answer import ToHit, WeaponUse, to_hit_answer, weapon_answer
from boresight.questions.unused import note_unused, unused
from boresight.rules import caveats, consequences
from boresight.rules.consequences import Consequence
from boresight.rules.effects.condition import victim
from boresight.rules.game.aftermath import after_fire, commitment
from boresight.rules.game.attempt import Attempt, attempt
from boresight.rules.game.lone import ordinary_shot
from boresight.rules.game.refereed import failed_check, result_of
from boresight.rules.plan import Plan
from boresight.rules.referee import referee
from boresight.rules.to_hit import panzerfaust


class Shot(ShotFields, frozen=True, kw_only=True):
    """One shot. See docs/questions.md."""

    dice: Rolled | None = None


class PanzerfaustCheck(Struct):
    modifiers: list[Modifier]
    drm: int
    odds: Odds[str]


class OtherUnit(Struct, kw_only=True, omit_defaults=True):
    label: str | None = None
    to_hit: ToHit | None
    effect: Effect | None
    roll: Roll | None = None


class ShotAnswer(Struct, kw_only=True, omit_defaults=True):
    holds_no_tuples: ClassVar[bool] = True

    firer: str
    target: str
    range: int
    ammo: Ammo
    pf_check: PanzerfaustCheck | None = None
    to_hit: ToHit | None
    effect: Effect | None
    weapon: WeaponUse
    roll: Roll | None = None
    others: list[OtherUnit] = []
    assumptions: list[str]
    warnings: list[str]
    unused: list[str] = []
    """The fields that were given and made no difference."""


def answer_shot(question: Shot) -> ShotAnswer:
    answer, plan = _answered(question)
    note_unused(answer, unused(question, lambda other: _answered(other)[0], plainly_used(plan)))
    return answer


def _answered(question: Shot) -> tuple[ShotAnswer, Plan]:
    game, action = as_game(question)
    tried = attempt(game, action)
    answer = odds_answer(game, tried)
    if question.dice is not None:
        add_verdict(answer, game, tried, DiceGiven(question.dice, tried.stack))
    return answer, tried.plan


def odds_answer(game: Game, tried: Attempt) -> ShotAnswer:
    """The answer before any dice."""
    plan, shot = tried.plan, tried.plan.shot
    to_hit, effect = _parts(plan, 0)
    answer = ShotAnswer(
        firer=shot.firer_name,
        target=shot.target_name,
        range=shot.range,
        ammo=plan.declared.spelling,
        to_hit=to_hit,
        effect=effect,
        weapon=weapon_answer(plan),
        assumptions=caveats.assumptions(plan),
        warnings=caveats.warnings(plan),
    )
    if shot.others:
        parts = [_parts(plan, index) for index in range(1, len(shot.units))]
        answer.others = [
            OtherUnit(label=unit.facts.label, to_hit=to_hit, effect=effect)
            for unit, (to_hit, effect) in zip(shot.others, parts, strict=True)
        ]
    if effect and effect.kill is not None and "no_shot" in effect.odds.weights:
        effect.kill_with_fallback = effect.kill + fallback_chance(
            game, plan, replace(shot.action, goal="kill")
        )
    if (modifiers := panzerfaust.check_modifiers(shot)) is not None:
        answer.pf_check = PanzerfaustCheck(modifiers, total(modifiers), panzerfaust.check_odds(modifiers))
        answer.assumptions.append("the odds are those of a PF that has passed its Check (C13.31)")
        if effect and effect.kill is not None:
            effect.kill_with_check = effect.kill * answer.pf_check.odds["shot"]
    return answer


def _parts(plan: Plan, index: int) -> tuple[ToHit | None, Effect | None]:
    attacked, odds = plan.under_fire[index], unit_odds(plan.numbers, index)
    return to_hit_answer(plan, attacked, odds.hits), effect_answer(attacked, victim(attacked.unit), odds)


def fallback_chance(game: Game, plan: Plan, action: Fire) -> Fraction:
    """C8.9: what the ordinary shot adds towards the goal, when this ammunition proves not to be there."""
    firings = firings_by_dr(plan.numbers.weapon)
    free = sum([not firing.fired for firing in firings])
    fallback = ordinary_shot(game, action, usual_morale=True) if free else None
    return Fraction(free, len(firings)) * goal_chance(fallback.plan, action.goal) if fallback else Fraction(0)


def add_verdict(answer: ShotAnswer, game: Game, tried: Attempt, table: DiceGiven) -> Game | None:
    """Add the referee's calls to the answer. Returns the next game, or None while a deciding roll is due."""
    plan = tried.plan
    if plan.numbers.one_dr and table.has("to_hit"):
        raise InvalidError(
            "this attack makes no To Hit DR; give its IFT DR as dice.effect", field="dice.to_hit"
        )
    if answer.pf_check and (table.has("pf_check") or not table.has("to_hit")):
        # A player who brings a To Hit DR and no Check has passed it.
        try:
            check = panzerfaust.check(
                answer.pf_check.modifiers, table.dice_for(None).die("pf_check", "C13.31")
            )
        except RollNeeded as needed:
            answer.roll = Roll(
                original_dr=None, final_dr=None, result=None, consequences=[], next=next_roll(needed)
            )
            return None
        if check != "shot":
            pin = ", and is pinned (or broken, if it was pinned)" if check == "pinned" else ""
            failed = Consequence(check, "C13.31", f"the unit gets no shot{pin}")
            answer.roll = Roll(original_dr=None, final_dr=None, result="no_shot", consequences=[failed])
            return after_fire(game, commitment(game, tried), failed_check(plan, pinned=check == "pinned"))
    units = plan.shot.units
    verdict = referee(plan.numbers, units, [victim(unit) for unit in units], table.dice_for)
    rolls = rolls_of(plan.under_fire, verdict, consequences.shell_of(plan))
    answer.roll = roll = rolls[0]
    roll.consequences += consequences.of_shot(plan, verdict)
    roll.keeps_rof = verdict.firing and verdict.firing.keeps_rof
    for other, own in zip(answer.others, rolls[1:], strict=True):
        other.roll = own
    result = result_of(plan, verdict)
    if result is None:
        return None
    after = after_fire(game, commitment(game, tried), result)
    if not verdict.needed:
        roll.again = again(game, plan.shot.action, after, fired=bool(result.firing and result.firing.fired))
    return after
