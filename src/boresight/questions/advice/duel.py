"""`duel`: a Gun Duel between a moving vehicle and a DEFENDER (C2.2401)."""

from fractions import Fraction
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from boresight.analysis.duel import Ending, duel_odds
from boresight.charts.terms import Ammo, Phase
from boresight.core.dates import Date, parse_date
from boresight.core.errors import BoresightError, InvalidError
from boresight.core.odds import Odds, grouped
from boresight.model import combatant as engine
from boresight.model.counter import Hexes, Text
from boresight.model.numbers import Modifier, total
from boresight.model.situation import Situation
from boresight.model.unit import Unit
from boresight.questions.named_units import build_unit
from boresight.questions.shots.fields import Extras, Hindrance, extra_modifiers, placed, renamed, weapon_of
from boresight.rules import caveats
from boresight.rules.duel import First, as_faced, check_duel, duel_modifiers, first_to_fire
from boresight.rules.effects.crew import with_usual_morale
from boresight.rules.movement import draws_first_fire
from boresight.rules.plan import Plan, plan_shot

T = TypeVar("T")

_ENDINGS = ("attacker_wins", "defender_wins", "both_out", "neither")


class Duel(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """`renewed` is a second duel between the same two, in which ROF counts."""

    attacker: Unit
    defender: Unit
    range: Hexes | None = None
    date: Text | None = None
    hindrance: Hindrance = 0
    attacker_ammo: Ammo | None = None
    defender_ammo: Ammo | None = None
    attacker_drm: Extras = 0
    defender_drm: Extras = 0
    renewed: bool = False


class Sides(Struct, Generic[T]):
    attacker: T
    defender: T


class DuelAnswer(Struct, kw_only=True):
    """A side is out if it is destroyed, broken, Stunned or Shocked."""

    names: Sides[str]
    ammo: Sides[Ammo]
    range: int
    duel_drm: Sides[int]
    modifiers: Sides[list[Modifier]]
    first: First
    odds: Odds[str]
    fates: Sides[Odds[str]]
    voided: Sides[Fraction]
    assumptions: list[str]
    warnings: list[str]


def answer_duel(question: Duel) -> DuelAnswer:
    date = parse_date(question.date) if question.date is not None else None
    attacker, defender, hexes, assumed = _duelists(question, date)

    def planned(
        firer: engine.Combatant, target: engine.Combatant, phase: Phase, ammo: Ammo | None, drm: Extras
    ) -> Plan:
        firer_drm, target_drm = extra_modifiers(drm)
        shot = Situation(
            firer=firer,
            weapon=weapon_of(firer),
            target=target,
            range=hexes,
            phase=phase,
            date=date,
            ammo=ammo,
            hindrance=question.hindrance,
            firer_drm=firer_drm,
            target_drm=target_drm,
        )
        try:
            return plan_shot(shot)
        except BoresightError as error:
            raise renamed(error, firer=firer) from None

    ours = planned(attacker, defender, "bounding_first", question.attacker_ammo, question.attacker_drm)
    theirs = planned(defender, attacker, "defensive_first", question.defender_ammo, question.defender_drm)
    modifiers = [duel_modifiers(plan, renewed=question.renewed) for plan in (ours, theirs)]
    first = first_to_fire(total(modifiers[0]), total(modifiers[1]))
    ours = plan_shot(replace(ours.shot, target=as_faced(defender, first)))
    endings = duel_odds(ours, theirs, first)
    return DuelAnswer(
        names=Sides(ours.shot.firer_name, theirs.shot.firer_name),
        ammo=Sides(ours.declared.ammo, theirs.declared.ammo),
        range=hexes,
        duel_drm=Sides(total(modifiers[0]), total(modifiers[1])),
        modifiers=Sides(*modifiers),
        first=first,
        odds=grouped(endings, _name, _ENDINGS),
        fates=Sides(
            grouped(endings, lambda end: end.attacker.end), grouped(endings, lambda end: end.defender.end)
        ),
        voided=Sides(
            grouped(endings, lambda end: end.attacker_voided).chance(True),
            grouped(endings, lambda end: end.defender_voided).chance(True),
        ),
        assumptions=list(
            dict.fromkeys(
                [
                    *assumed,
                    *caveats.assumptions(ours, declaration=False),
                    *caveats.assumptions(theirs, declaration=False),
                ]
            )
        ),
        warnings=list(dict.fromkeys([*caveats.warnings(ours), *caveats.warnings(theirs)])),
    )


def _duelists(question: Duel, date: Date | None) -> tuple[engine.Combatant, engine.Combatant, int, list[str]]:
    ours, (theirs,), hexes = placed(
        question.attacker, (question.defender,), question.range, date, ("attacker", "defender")
    )
    theirs, (ours,), _ = placed(theirs, (ours,), hexes, date, ("defender", "attacker"))
    if hexes is None:
        raise InvalidError("give the range in hexes, or a hex for both units", field="range")
    if not (ours.kind or ours.unit or ours.counter or ours.passenger):
        ours = replace(ours, kind="vehicle")
    attacker, assumed = with_usual_morale(build_unit(ours, "attacker", date, firing=True))
    defender, more = with_usual_morale(build_unit(theirs, "defender", date, firing=True))
    check_duel(attacker, defender)
    for unit in (attacker, defender):
        if unit.crew.morale is None:
            raise InvalidError(
                "whether Infantry can fire back depends on its Morale Level", field=f"{unit.field}.morale"
            )
    if not draws_first_fire(attacker.movement):
        # C5.33: a vehicle that fires before it has spent any MP can be dueled too.
        attacker = replace(attacker, movement=replace(attacker.movement, mp_in_location=1))
    return attacker, defender, hexes, [*assumed, *more]


def _name(ending: Ending) -> str:
    if ending.attacker.silenced:
        return "both_out" if ending.defender.silenced else "defender_wins"
    return "attacker_wins" if ending.defender.silenced else "neither"
