"""`oba_fire`: an FFE's attack on one hex."""

from msgspec import Struct

from boresight.analysis.one_shot import unit_odds
from boresight.core.errors import InvalidError
from boresight.model.context import ContextFields, context_of
from boresight.model.unit import Unit
from boresight.questions.oba.battery import AnyMission, read_mission
from boresight.questions.shots.effect_answer import Effect, effect_answer
from boresight.questions.shots.fields import Others, stack_of
from boresight.questions.shots.he import Caliber
from boresight.questions.shots.rolled import DiceGiven, Roll, Rolled, rolls_of
from boresight.questions.shots.shot import OtherUnit
from boresight.questions.unused import note_unused, unused
from boresight.rules import caveats, consequences
from boresight.rules.attacks.ffe import is_entering, morale_change, plan_ffe
from boresight.rules.effects.condition import victim
from boresight.rules.referee import referee
from boresight.rules.rulings import at_stake, taken


class OBAFire(ContextFields, frozen=True, kw_only=True):
    """A unit with `moves` is attacked as it enters the Blast Area; a `friendly` one is the battery's own."""

    caliber: Caliber
    mission: AnyMission = "concentration"
    rocket: bool = False
    target: Unit
    others: Others = ()
    dispersed: bool = False
    dice: Rolled | None = None


class OBAFireAnswer(Struct, kw_only=True, omit_defaults=True):
    target: str
    effect: Effect | None
    roll: Roll | None = None
    others: tuple[OtherUnit, ...] = ()
    assumptions: list[str]
    warnings: list[str]
    unused: list[str] = []


def answer_oba_fire(question: OBAFire) -> OBAFireAnswer:
    answer = _answered(question)
    note_unused(answer, unused(question, _answered))
    return answer


def _answered(question: OBAFire) -> OBAFireAnswer:
    mission = read_mission(question.mission, rocket=question.rocket)
    context = context_of(question)
    stack = stack_of(question.target, question.others, context.date)
    units = tuple([piece.unit for piece in stack])
    under_fire, attack = plan_ffe(
        question.caliber, mission, units, context, full_smoke=not question.dispersed
    )
    victims = [victim(unit, morale_change=morale_change(mission, unit)) for unit in units]
    effects = [
        effect_answer(attacked, victims[index], unit_odds(attack, index))
        for index, attacked in enumerate(under_fire)
    ]
    answer = OBAFireAnswer(
        target=units[0].name or units[0].kind,
        effect=effects[0],
        others=tuple(
            OtherUnit(label=spec.label, to_hit=None, effect=effect)
            for spec, effect in zip(question.others, effects[1:], strict=True)
        ),
        assumptions=list(
            dict.fromkeys(line for attacked in under_fire for line in caveats.about_target(attacked))
        ),
        warnings=[line for unit in units for line in caveats.noted(unit)],
    )
    rulings = dict.fromkeys(name for attacked in under_fire for name in at_stake(attacked))
    answer.assumptions += [taken(name, context.rulings) for name in rulings]
    if any(morale_change(mission, unit) for unit in units):
        answer.assumptions.append(
            "friendly units' Morale Level is one lower, none being heroic or berserk (C1.54)"
        )
    if mission == "harassing" and question.caliber >= 250:
        answer.warnings.append("C.7 is silent on Harassing Fire; a third of the Heavy Payload DRM is kept")
    if question.dice is None:
        return answer
    table = DiceGiven(question.dice, stack)
    if table.has("to_hit"):
        raise InvalidError("OBA makes no To Hit DR; give its IFT DR as dice.effect", field="dice.to_hit")
    verdict = referee(attack, units, victims, table.dice_for)
    # C1.51: an attack on a unit that enters the Blast Area does nothing to the terrain.
    explosive = mission not in ("smoke", "wp") and not is_entering(units[0])
    shell = consequences.Shell(question.caliber, area=True, indirect=True) if explosive else None
    answer.roll, *rolls = rolls_of(under_fire, verdict, shell)
    for other, roll in zip(answer.others, rolls, strict=True):
        other.roll = roll
    return answer
