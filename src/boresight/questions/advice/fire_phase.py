"""`fire_phase`: a weapon fires until its target is destroyed or it can fire no more."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from boresight.analysis.fire_phase import phase_odds
from boresight.core.dates import Date
from boresight.core.odds import Odds
from boresight.model.actions import Fire
from boresight.model.facts import Fact
from boresight.model.game import Game, Piece
from boresight.model.situation import SMOKE, Situation
from boresight.questions.shots.fields import ShotFields, as_game
from boresight.questions.shots.plainly_used import plainly_used
from boresight.questions.unused import note_unused, unused
from boresight.rules import caveats
from boresight.rules.effects.attacks import DESTROYED
from boresight.rules.game.attempt import attempt
from boresight.rules.game.counting_mp import first_fire_schedule
from boresight.rules.game.pieces import with_facts, with_usual_morale
from boresight.rules.plan import Plan


class FirePhase(ShotFields, frozen=True, kw_only=True):
    """A shot, and how far to go on with it."""

    then_intensive_fire: Annotated[
        bool | None, Fact("Then Intensive Fire", "Once its ROF is gone, it takes one more shot", lasts="shot")
    ] = None
    spread_mp: Annotated[
        bool,
        Fact("Fire at every MP", "First Fire begins at the first MP, at a worse DRM (C6.17)", lasts="shot"),
    ] = False


class FirePhaseAnswer(Struct, kw_only=True, omit_defaults=True):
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
    unused: list[str] = []


def with_gun_crew(piece: Piece, date: Date | None) -> tuple[Piece, list[str]]:
    """A Gun with the Morale Level that a phase needs, and the line that says so if it was not given."""
    unit = with_usual_morale(piece.unit) if piece.unit.kind == "gun" else piece.unit
    return with_facts(piece, date, morale=unit.facts.morale), list(unit.assumed[len(piece.unit.assumed) :])


def as_phase(question: FirePhase) -> tuple[Game, Fire, list[str]]:
    game, action = as_game(question, spread_mp=question.spread_mp)
    target, assumed = with_gun_crew(game.piece(action.target), game.context.date)
    return game.with_pieces(target), action, assumed


def _schedule(shot: Situation, *, spread: bool) -> list[float | None] | None:
    if shot.phase != "defensive_first":
        return None
    return first_fire_schedule(replace(shot.action, spread_mp=spread), shot.target)


def about_later_shots(shot: Situation) -> Iterator[str]:
    yield from caveats.about_phase(shot)
    taken, most = [_schedule(shot, spread=each) or [] for each in (shot.action.spread_mp, True)]
    if len(taken) < len(most):
        yield (
            f"the first shot waits until the target has spent {taken[0]:g} MP in LOS, which leaves time for "
            f"{len(taken)}; spread_mp allows {len(most)}, the early ones at a worse DRM (C6.17)"
        )
    if shot.action.ammo in SMOKE:
        yield "no shot is counted once the SMOKE is placed, as its cloud would hinder it (A24.2)"
    if shot.action.underbelly:
        yield "every shot is taken while the Underbelly shows (D4.3)"
    if shot.action.overrun_prevention:
        yield "every shot is taken as OVR Prevention (C5.64)"


def answer_fire_phase(question: FirePhase) -> FirePhaseAnswer:
    answer, first = _answered(question)
    used = plainly_used(first) | ({"then_intensive_fire"} if answer.intensive_fire_breakdown else set())
    note_unused(answer, unused(question, lambda other: _answered(other)[0], used))
    return answer


def _answered(question: FirePhase) -> tuple[FirePhaseAnswer, Plan]:
    game, action, assumed = as_phase(question)
    odds, first = (
        phase_odds(game, action, intensive=bool(question.then_intensive_fire)),
        attempt(game, action).plan,
    )
    shot = first.shot
    schedule = _schedule(shot, spread=question.spread_mp)
    answer = FirePhaseAnswer(
        firer=shot.firer_name,
        target=shot.target_name,
        range=shot.range,
        kill=odds.ends.chance(*DESTROYED),
        breakdown=odds.breakdown,
        intensive_fire_breakdown=odds.intensive_breakdown,
        depleted=odds.depleted,
        shots=odds.shots,
        most_shots=len(schedule) if schedule else None,
        odds=odds.ends,
        assumptions=[*caveats.assumptions(first), *assumed, *about_later_shots(shot)],
        warnings=caveats.warnings(first),
    )
    return answer, first
