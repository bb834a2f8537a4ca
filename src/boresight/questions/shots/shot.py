"""`shot`: the numbers and odds of one shot and, given the dice, the verdict."""

from fractions import Fraction
from typing import ClassVar

from msgspec import Struct

from boresight.analysis.one_shot import firings_by_dr, kill_chance, unit_odds
from boresight.charts.terms import Ammo
from boresight.core.dice import RollNeeded
from boresight.core.errors import InvalidError
from boresight.core.odds import Odds
from boresight.model.numbers import Modifier, total
from boresight.model.unit import Unit
from boresight.questions.shots.again import again
from boresight.questions.shots.effect_answer import Effect, effect_answer
from boresight.questions.shots.fields import ShotFields, build_shot
from boresight.questions.shots.rolled import DiceGiven, Roll, Rolled, next_roll, rolls_of
from boresight.questions.shots.to_hit_answer import ToHit, WeaponUse, to_hit_answer, weapon_answer
from boresight.rules import caveats, consequences
from boresight.rules.consequences import Consequence
from boresight.rules.effects.condition import victim
from boresight.rules.next_shot import fallback_plan
from boresight.rules.plan import Plan, plan_shot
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


def answer_shot(question: Shot) -> ShotAnswer:
    plan = plan_shot(build_shot(question))
    shot = plan.shot
    to_hit, effect = _parts(plan, 0)
    answer = ShotAnswer(
        firer=shot.firer_name,
        target=shot.target_name,
        range=shot.range,
        ammo=plan.declared.ammo,
        to_hit=to_hit,
        effect=effect,
        weapon=weapon_answer(plan),
        assumptions=caveats.assumptions(plan),
        warnings=caveats.warnings(plan),
    )
    if shot.others:
        parts = [_parts(plan, index) for index in range(1, len(shot.units))]
        answer.others = [
            OtherUnit(label=spec.label, to_hit=to_hit, effect=effect)
            for spec, (to_hit, effect) in zip(question.others, parts, strict=True)
        ]
    if effect and effect.kill is not None and "no_shot" in effect.odds.weights:
        effect.kill_with_fallback = effect.kill + _fallback_kill(plan)
    if (modifiers := panzerfaust.check_modifiers(shot)) is not None:
        answer.pf_check = PanzerfaustCheck(modifiers, total(modifiers), panzerfaust.check_odds(modifiers))
        answer.assumptions.append("the odds are those of a PF that has passed its Check (C13.31)")
        if effect and effect.kill is not None:
            effect.kill_with_check = effect.kill * answer.pf_check.odds["shot"]
    if question.dice is not None:
        _add_verdict(
            answer, plan, DiceGiven(question.dice, (question.target, *question.others)), question.firer
        )
    return answer


def _parts(plan: Plan, index: int) -> tuple[ToHit | None, Effect | None]:
    attacked, odds = plan.under_fire[index], unit_odds(plan.attack, index)
    return to_hit_answer(plan, attacked, odds.hits), effect_answer(attacked, victim(attacked.unit), odds)


def _fallback_kill(plan: Plan) -> Fraction:
    """C8.9: the kills of the ordinary shot that follows when this ammunition was never there."""
    fallback = fallback_plan(plan.shot)
    if fallback is None:
        return Fraction(0)
    firings = firings_by_dr(plan.attack.weapon)
    return Fraction(sum([not firing.fired for firing in firings]), len(firings)) * kill_chance(fallback)


def _add_verdict(answer: ShotAnswer, plan: Plan, table: DiceGiven, firer: Unit) -> None:
    if plan.attack.one_dr and table.has("to_hit"):
        raise InvalidError(
            "this attack makes no To Hit DR; give its IFT DR as dice.effect", field="dice.to_hit"
        )
    if answer.pf_check and (stopped := _failed_check(answer.pf_check, table)):
        answer.roll = stopped
        return
    units = plan.shot.units
    verdict = referee(plan.attack, units, [victim(unit) for unit in units], table.dice_for)
    rolls = rolls_of(plan.under_fire, verdict, consequences.shell_of(plan))
    answer.roll = roll = rolls[0]
    roll.consequences += consequences.of_shot(plan, verdict)
    roll.keeps_rof = verdict.firing and verdict.firing.keeps_rof
    roll.again = None if verdict.needed else again(plan, verdict, firer)
    for other, own in zip(answer.others, rolls[1:], strict=True):
        other.roll = own


def _failed_check(check: PanzerfaustCheck, table: DiceGiven) -> Roll | None:
    """A player who brings a To Hit DR and no Check has passed it."""
    if table.has("to_hit") and not table.has("pf_check"):
        return None
    try:
        result = panzerfaust.check(check.modifiers, table.dice_for(None).die("pf_check", "C13.31"))
    except RollNeeded as needed:
        return Roll(original_dr=None, final_dr=None, result=None, consequences=[], next=next_roll(needed))
    if result == "shot":
        return None
    pin = ", and is pinned (or broken, if it was pinned)" if result == "pinned" else ""
    failed = Consequence(result, "C13.31", f"the unit gets no shot{pin}")
    return Roll(original_dr=None, final_dr=None, result="no_shot", consequences=[failed])
