"""`oba_access` and `oba_timing`: what the chits and the radio are likely to give."""

from fractions import Fraction
from typing import Annotated

import msgspec
from msgspec import Meta

from boresight.analysis.oba.access import access_odds
from boresight.analysis.oba.timing import RequestPlan, timing_odds
from boresight.core import limits
from boresight.core.errors import IllegalError
from boresight.core.odds import Odds, grouped
from boresight.questions.oba.battery import (
    BatteryFields,
    ChitCount,
    Notes,
    PileFields,
    read_battery,
    read_pile,
)


class OBAAccess(PileFields, frozen=True):
    draws: Annotated[int, Meta(ge=0, le=limits.LIST)] | None = None


class OBAAccessAnswer(msgspec.Struct, frozen=True):
    pile: ChitCount
    draws: int
    missions: Odds[str]
    expected: Fraction
    lost: Fraction
    lost_by_draw: list[Fraction]
    assumptions: list[str]
    warnings: list[str]


def answer_oba_access(question: OBAAccess) -> OBAAccessAnswer:
    notes = Notes()
    pile = read_pile(question, notes)
    draws = question.draws
    if draws is None:
        draws = pile.black + min(pile.red, 2)
        notes.assumptions.append("Chits are drawn until no more can be.")
    notes.assumptions.append(
        "Each black chit gives a Fire Mission: no extra draw or lost Contact wastes one."
    )
    missions, lost_by_draw = access_odds(pile, draws)
    return OBAAccessAnswer(
        pile=ChitCount(pile.black, pile.red),
        draws=draws,
        missions=grouped(missions, str),
        expected=sum([count * chance for count, chance in missions.items()], Fraction(0)),
        lost=lost_by_draw[-1] if draws else Fraction(0),
        lost_by_draw=lost_by_draw,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


class OBATiming(BatteryFields, frozen=True):
    phases: Annotated[int, Meta(ge=1, le=30)] = 8
    corrections: Annotated[int, Meta(ge=0, le=3)] = 0
    extra_draws: bool = False


class ByPhase(msgspec.Struct, frozen=True):
    phase: int
    ffe: Fraction
    lost: Fraction


class OBATimingAnswer(msgspec.Struct, frozen=True):
    pile: ChitCount
    plan: list[str]
    phases: list[ByPhase]
    assumptions: list[str]
    warnings: list[str]


def answer_oba_timing(question: OBATiming) -> OBATimingAnswer:
    if question.rocket and question.corrections:
        raise IllegalError("rockets have no SR to Correct", rule="C1.9")
    notes = Notes()
    # Neither Accuracy nor the kind of mission changes when the FFE comes, so neither is asked for.
    battery = read_battery(question, accuracy=1, missions=("concentration",), notes=notes)
    chances = timing_odds(battery, RequestPlan(question.corrections, question.extra_draws), question.phases)
    return OBATimingAnswer(
        pile=ChitCount(battery.pile.black, battery.pile.red),
        plan=_plan_in_words(question),
        phases=[ByPhase(phase, *chance) for phase, chance in enumerate(chances, 1)],
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _plan_in_words(question: OBATiming) -> list[str]:
    plan = ["The Observer starts without Contact, is never harmed, and calls in every PFPh and DFPh."]
    if question.observer == "radio":
        plan.append("He tries to repair a broken radio in every RPh.")
    where = "a Pre-Registered hex" if question.pre_registered else "a hex"
    plan.append(f"On gaining Access he places an AR in {where} that he can see.")
    if question.rocket or (question.pre_registered and not question.corrections):
        plan.append("The FFE follows at once, with no SR.")
    elif question.corrections:
        plan.append(
            f"He sees each SR's hex, Corrects it in {question.corrections} phase(s), then Converts it."
        )
    else:
        plan.append("He sees the SR's hex, and Converts it in the next phase in which he has Contact.")
    plan.append(f"{'Every' if question.extra_draws else 'No'} AR or Conversion needs an extra chit.")
    return plan
