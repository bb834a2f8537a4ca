"""`fire_phase`: a weapon fires until its target is destroyed or it can fire no more."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from boresight.analysis.fire_phase import phase_odds
from boresight.core.odds import Odds
from boresight.model.situation import SMOKE, Situation
from boresight.questions.shots.fields import ShotFields, build_shot
from boresight.rules import caveats
from boresight.rules.effects.attacks import DESTROYED
from boresight.rules.effects.crew import with_usual_morale
from boresight.rules.next_shot import first_fire_schedule


class FirePhase(ShotFields, frozen=True, kw_only=True):
    """`spread_mp` takes a Defensive First Fire shot for every MP, at the cost of worse DRM (C6.17)."""

    then_intensive_fire: bool | None = None
    spread_mp: bool = False


class FirePhaseAnswer(Struct, kw_only=True):
    firer: str
    target: str
    range: int
    kill: Fraction
    breakdown: Fraction
    intensive_fire_breakdown: Fraction
    """The part of `breakdown` that comes on the Intensive Fire shot."""
    depleted: Fraction
    shots: Fraction
    most_shots: int | None
    odds: Odds[str]
    assumptions: list[str]
    warnings: list[str]


def build_phase(question: ShotFields) -> tuple[Situation, list[str]]:
    """The first shot, with a Gun's crew given the Morale Level that a phase needs."""
    shot = build_shot(question)
    if shot.target.kind != "gun":
        return shot, []
    target, assumed = with_usual_morale(shot.target)
    return replace(shot, target=target), assumed


def about_course(shot: Situation, *, spread: bool, smoke: bool) -> Iterator[str]:
    """What is taken for granted about the shots after the first."""
    yield from caveats.about_phase(shot)
    taken, most = [first_fire_schedule(shot, spread=each) or [] for each in (spread, True)]
    if len(taken) < len(most):
        yield (
            f"the first shot waits until the target has spent {taken[0]:g} MP in LOS, which leaves time for "
            f"{len(taken)}; spread_mp allows {len(most)}, the early ones at a worse DRM (C6.17)"
        )
    if smoke:
        yield "no shot is counted after a round of SMOKE, whose cloud would hinder it (A24.2)"
    if shot.underbelly:
        yield "every shot is taken while the Underbelly shows (D4.3)"
    if shot.overrun_prevention:
        yield "every shot is taken as OVR Prevention, and none is added by Intensive Fire (C5.64)"


def answer_fire_phase(question: FirePhase) -> FirePhaseAnswer:
    shot, assumed = build_phase(question)
    odds = phase_odds(shot, intensive=bool(question.then_intensive_fire), spread=question.spread_mp)
    return FirePhaseAnswer(
        firer=shot.firer_name,
        target=shot.target_name,
        range=shot.range,
        kill=odds.ends.chance(*DESTROYED),
        breakdown=odds.breakdown,
        intensive_fire_breakdown=odds.intensive_breakdown,
        depleted=odds.depleted,
        shots=odds.shots,
        most_shots=odds.most_shots,
        odds=odds.ends,
        assumptions=[
            *caveats.assumptions(odds.first_shot),
            *assumed,
            *about_course(shot, spread=question.spread_mp, smoke=shot.ammo in SMOKE),
        ],
        warnings=caveats.warnings(odds.first_shot),
    )
