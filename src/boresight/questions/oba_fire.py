"""`oba_fire`: an FFE's attack on one hex."""

from msgspec import Struct

from boresight.analysis.one_shot import unit_odds
from boresight.errors import InvalidError
from boresight.questions.effect_answer import Effect, effect_answer
from boresight.questions.he import Caliber
from boresight.questions.oba_battery import AnyMission, read_mission
from boresight.questions.rolled import Roll, Rolled, Table, rolls_of
from boresight.questions.shot import OtherUnit
from boresight.questions.situation import Others, build_stack
from boresight.questions.unit import Unit
from boresight.reading.dates import parse_date
from boresight.rules import caveats, consequences
from boresight.rules.effects.condition import victim
from boresight.rules.oba.fire import is_entering, morale_change, plan_ffe
from boresight.rules.referee import referee
from boresight.units.counter import Text


class OBAFire(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A unit with `moves` is attacked as it enters the Blast Area; a `friendly` one is the battery's own."""

    caliber: Caliber
    mission: AnyMission = "concentration"
    rocket: bool = False
    target: Unit
    others: Others = ()
    date: Text | None = None
    dispersed: bool = False
    dice: Rolled | None = None


class OBAFireAnswer(Struct, kw_only=True, omit_defaults=True):
    target: str
    effect: Effect | None
    roll: Roll | None = None
    others: tuple[OtherUnit, ...] = ()
    assumptions: list[str]
    warnings: list[str]


def answer_oba_fire(question: OBAFire) -> OBAFireAnswer:
    mission = read_mission(question.mission, rocket=question.rocket)
    date = parse_date(question.date) if question.date is not None else None
    units = build_stack(question.target, question.others, date)
    exposures, volley = plan_ffe(question.caliber, mission, units, full_smoke=not question.dispersed)
    victims = [victim(unit, morale_change=morale_change(mission, unit)) for unit in units]
    effects = [
        effect_answer(exposure, victims[index], unit_odds(volley, index))
        for index, exposure in enumerate(exposures)
    ]
    answer = OBAFireAnswer(
        target=units[0].name or units[0].kind,
        effect=effects[0],
        others=tuple(
            OtherUnit(label=spec.label, to_hit=None, effect=effect)
            for spec, effect in zip(question.others, effects[1:], strict=True)
        ),
        assumptions=list(
            dict.fromkeys(line for exposure in exposures for line in caveats.about_target(exposure))
        ),
        warnings=[line for unit in units for line in caveats.noted(unit)],
    )
    if any(morale_change(mission, unit) for unit in units):
        answer.assumptions.append(
            "friendly units' Morale Level is one lower, none being heroic or berserk (C1.54)"
        )
    if mission == "harassing" and question.caliber >= 250:
        answer.warnings.append("C.7 is silent on Harassing Fire; a third of the Heavy Payload DRM is kept")
    if question.dice is None:
        return answer
    table = Table(question.dice, (question.target, *question.others))
    if table.has("to_hit"):
        raise InvalidError("OBA makes no To Hit DR; give its IFT DR as dice.effect", field="dice.to_hit")
    verdict = referee(volley, units, victims, table.dice_for)
    # C1.51: an attack on a unit that enters the Blast Area does nothing to the terrain.
    explosive = mission not in ("smoke", "wp") and not is_entering(units[0])
    shell = consequences.Shell(question.caliber, area=True, indirect=True) if explosive else None
    answer.roll, *rolls = rolls_of(exposures, verdict, shell)
    for other, roll in zip(answer.others, rolls, strict=True):
        other.roll = roll
    return answer
