"""A weapon fires one declared way until its target is destroyed or it can fire no more."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from boresight.analysis.course import Course, Moment, Salvo, Tactic
from boresight.analysis.solving import (
    BREAKDOWN,
    DEPLETED,
    FIRST_ENDING,
    INTENSIVE_BREAKDOWN,
    SHOTS,
    Choices,
    Endings,
    Solver,
    Tally,
)
from boresight.core.odds import Odds
from boresight.model.situation import Goal, Situation
from boresight.rules.effects.condition import PERSONNEL_ENDS, Condition
from boresight.rules.plan import Plan
from boresight.rules.to_hit import panzerfaust

VEHICLE_ENDS = (
    "burn",
    "eliminated",
    "shock_and_immobilized",
    "immobilized",
    "shock",
    "possible_shock",
    "stun",
    "broken",
    "none",
)
_EVERYTHING = frozenset({"burn", "immobilized", "shock", "stunned", "broken"})


class PhaseOdds(NamedTuple):
    first_shot: Plan
    most_shots: int | None
    ends: Odds[str]
    shots: Fraction
    breakdown: Fraction
    intensive_breakdown: Fraction
    depleted: Fraction


def _endings(names: tuple[str, ...]) -> Endings:
    @lru_cache(maxsize=256)
    def ending(condition: Condition) -> tuple[int, bool]:
        # A pinned crew leaves its vehicle unharmed.
        end = condition.end if condition.end in names else "none"
        return names.index(end), condition.destroyed is not None

    return Endings(len(names), ending)


def goal_endings(goal: Goal) -> Endings:
    """Met, or not met."""
    return Endings(2, lambda condition: (0, True) if condition.meets(goal) else (1, False))


_VEHICLE, _PERSONNEL, _KILL = _endings(VEHICLE_ENDS), _endings(PERSONNEL_ENDS), goal_endings("kill")


def as_declared(course: Course) -> tuple[Salvo, Choices]:
    """The first shot, and the rule for the rest: as declared while that can be, then an ordinary shot."""
    shot = course.shot
    declared = Tactic(shot.ammo, shot.target_type, shot.deliberate_immobilization)
    first = course.salvo(course.start, declared)
    if first is None:
        assert course.objection is not None
        raise course.objection
    tactics = (
        declared,
        declared._replace(ammo=None),
        declared._replace(deliberate_immobilization=False),
        Tactic(None, None),
    )

    def choices(moment: Moment) -> list[tuple[Tactic, Salvo]]:
        for tactic in tactics:
            if salvo := course.salvo(moment, tactic):
                return [(tactic, salvo)]
        return []

    return first, choices


def after_check(shot: Situation, tally: Tally) -> Tally:
    """C13.31: a PF must first pass its Check. The last ending is the one in which nothing happens."""
    modifiers = panzerfaust.check_modifiers(shot)
    if modifiers is None:
        return tally
    check = panzerfaust.check_odds(modifiers)
    passes = check.weights["shot"]
    counts = [count * passes for count in tally.counts]
    counts[-1] += (check.total - passes) * tally.total
    return Tally(counts, tally.total * check.total)


def phase_odds(shot: Situation, *, intensive: bool, spread: bool) -> PhaseOdds:
    course = Course(shot, one_shot=False, intensive=intensive, spread=spread, remember=_EVERYTHING)
    names, endings = (VEHICLE_ENDS, _VEHICLE) if shot.target.hull else (PERSONNEL_ENDS, _PERSONNEL)
    first, choices = as_declared(course)
    tally = after_check(shot, Solver(course, endings, choices).value(course.start))
    return PhaseOdds(
        first.plan,
        len(course.schedule) if course.schedule else None,
        Odds(dict(zip(names, tally.counts[FIRST_ENDING:], strict=True))),
        *[tally.chance(place) for place in (SHOTS, BREAKDOWN, INTENSIVE_BREAKDOWN, DEPLETED)],
    )


def kill_odds(shot: Situation, *, one_shot: bool, intensive: bool) -> Fraction:
    """The kill chance alone, which needs no record of lesser damage."""
    remember = frozenset({"immobilized"} if shot.deliberate_immobilization else ())
    course = Course(shot, one_shot=one_shot, intensive=intensive, spread=False, remember=remember)
    return after_check(shot, Solver(course, _KILL, as_declared(course)[1]).value(course.start)).chance(
        FIRST_ENDING
    )
