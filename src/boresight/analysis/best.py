"""Ranks every legal way to take a shot, each followed by the best choice at every later moment."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from boresight.analysis.course import Course, Moment, Salvo, Tactic
from boresight.analysis.fire_phase import after_check, goal_endings
from boresight.analysis.solving import BREAKDOWN, DEPLETED, FIRST_ENDING, Solver
from boresight.charts.terms import TARGET_TYPES, Ammo
from boresight.core.errors import IllegalError
from boresight.model.situation import Situation
from boresight.rules.plan import Plan, plan_shot


class Option(NamedTuple):
    tactic: Tactic
    intensive_fire: bool
    chance: Fraction
    breakdown: Fraction
    depleted: Fraction
    policy: dict[Moment, Tactic]
    first_shot: Plan
    last_counted: int
    """The value of `Moment.fired` that stands for any greater one too."""


def ranked(shot: Situation, *, one_shot: bool, intensive: tuple[bool, ...], spread: bool) -> list[Option]:
    """`intensive` lists whether to try it with Intensive Fire, without, or both."""
    options: list[Option] = []
    for allowed in intensive:
        # An option that never comes to Intensive Fire has already been listed without it.
        found = _options(shot, one_shot, allowed, spread)
        options += [option for option in found if option.intensive_fire or not allowed or len(intensive) == 1]
    if not options:
        plan_shot(shot)  # For the rule that forbids it
        raise IllegalError("this weapon has no shot that could harm that target", rule="C2.21")
    return sorted(options, key=lambda option: (-option.chance, option.breakdown, option.depleted))


def _ammunition(shot: Situation) -> list[Ammo]:
    carried = [load.ammo for load in shot.weapon.loads if not load.needs_date]
    return [
        ammo for ammo in dict.fromkeys([*carried, *([shot.ammo] if shot.ammo else [])]) if ammo != "smoke"
    ]


def _tactics(shot: Situation) -> Iterator[Tactic]:
    for ammo in _ammunition(shot):
        if ammo in ("ife", "canister"):
            yield Tactic(ammo, None)
            continue
        yield from (Tactic(ammo, target_type) for target_type in TARGET_TYPES)
        if shot.target.armor:
            yield Tactic(ammo, "vehicle", deliberate_immobilization=True)


def _options(shot: Situation, one_shot: bool, intensive: bool, spread: bool) -> Iterator[Option]:
    remember = frozenset({"immobilized"} if shot.goal == "stop" else ())
    course = Course(shot, one_shot=one_shot, intensive=intensive, spread=spread, remember=remember)
    # Nothing that happens in a phase makes legal a tactic that was not, except the end of concealment.
    tactics = [
        tactic
        for tactic in _tactics(shot)
        if _reaches_target(course.salvo(course.start, tactic)) or shot.target.cover.concealed
    ]

    def choices(moment: Moment) -> list[tuple[Tactic, Salvo]]:
        salvos = [(tactic, course.salvo(moment, tactic)) for tactic in tactics]
        return [(tactic, salvo) for tactic, salvo in salvos if salvo and _reaches_target(salvo)]

    solver = Solver(course, goal_endings(shot.goal), choices, may_hold_fire=True)
    for tactic, salvo in choices(course.start):
        tally = after_check(shot, solver.firing(course.start, salvo))
        policy = solver.reachable((tactic, salvo))
        chance, breakdown, depleted = [tally.chance(place) for place in (FIRST_ENDING, BREAKDOWN, DEPLETED)]
        uses_intensive = any(moment.intensive for moment in policy)
        yield Option(tactic, uses_intensive, chance, breakdown, depleted, policy, salvo.plan, course.counted)


def _reaches_target(salvo: Salvo | None) -> bool:
    return salvo is not None and salvo.plan.attack.parts[0].resolution is not None
