"""Solves a fire phase exactly.

Damage and lost ammunition never go back, so the usual loop is a shot that changes nothing. That geometric
series is summed by taking its weight off the denominator. The one longer loop is a firer that gains
Acquisition and gives it up again, as IFE does (C6.54): see `Solver._solve_together`.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import zip_longest
from math import gcd, lcm
from typing import NamedTuple

from boresight.analysis.course import Course, Moment, Salvo, Tactic
from boresight.analysis.steps import steps
from boresight.core import limits, work
from boresight.core.errors import UnsupportedError
from boresight.rules.effects.condition import Condition
from boresight.rules.firing import Firing

# The first places of `Tally.counts`. The endings follow.
SHOTS, BREAKDOWN, INTENSIVE_BREAKDOWN, DEPLETED, FIRST_ENDING = range(5)
# Below this, putting a tally in lowest terms costs more than it saves.
UNWIELDY = 1 << 1024


class Tally(NamedTuple):
    """Expected counts from some moment on, over one denominator."""

    counts: list[int]
    total: int

    def chance(self, place: int) -> Fraction:
        return Fraction(self.counts[place], self.total)


class Endings(NamedTuple):
    how_many: int
    of: Callable[[Condition], tuple[int, bool]]
    """Which ending a target's condition is, and whether the firer stops there."""


# What may be fired at a moment. Where there is a choice, it goes to the first ending's best chance.
Choices = Callable[[Moment], Iterable[tuple[Tactic, Salvo]]]


class Solver:
    def __init__(
        self, course: Course, endings: Endings, choices: Choices, *, may_hold_fire: bool = False
    ) -> None:
        self.course, self._endings, self._choices = course, endings, choices
        self._may_hold_fire = may_hold_fire
        self._weighed = 0
        self._solved: dict[Moment, Tally] = {}
        self.chosen: dict[Moment, tuple[Tactic, Salvo]] = {}

    def value(self, moment: Moment) -> Tally:
        best = self._solved.get(moment)
        if best is not None:
            return best
        if self._may_hold_fire and moment.intensive and moment.fired:
            best = self._stopped(moment)
        for choice in self._choices(moment):
            counts, onward, total = self._first_shot(moment, choice[1])
            if moment.held and moment._replace(held=0) in onward:
                self._solve_together([moment._replace(held=held) for held in range(3)])
                return self._solved[moment]
            total -= onward.pop(moment, 0)
            tally = self._followed(counts, onward, total)
            if best is None or _is_better(tally, best):
                best, self.chosen[moment] = tally, choice
        best = self._solved[moment] = best or self._stopped(moment)
        return best

    def _solve_together(self, moments: list[Moment]) -> None:
        """Moments that lead to one another: value some policy exactly, and improve it until nothing can."""
        choices = [list(self._choices(moment)) for moment in moments]
        equations = [
            [self._equation(moment, salvo, moments) for _, salvo in each]
            for moment, each in zip(moments, choices, strict=True)
        ]
        picks, before = [0] * len(moments), None
        while picks != before:
            before = picks.copy()
            values = _solution([each[pick] for each, pick in zip(equations, picks, strict=True)])
            for place, best in enumerate(values):
                for pick, tally in enumerate(equations[place]):
                    for unknown, value in enumerate(values, -len(values)):
                        tally = _substituted(tally, unknown, value)
                    if _is_better(tally, best):
                        best, picks[place] = tally, pick
        for moment, each, pick, value in zip(moments, choices, picks, values, strict=True):
            self._solved[moment] = _reduced(value.counts[: -len(moments)], value.total)
            self.chosen[moment] = each[pick]

    def _equation(self, moment: Moment, salvo: Salvo, unknowns: list[Moment]) -> Tally:
        """This shot's value, with a last count for each unknown moment: the weight of going there."""
        counts, onward, total = self._first_shot(moment, salvo)
        return self._followed([*counts, *[onward.pop(each, 0) for each in unknowns]], onward, total)

    def _stopped(self, moment: Moment) -> Tally:
        counts = [0] * (FIRST_ENDING + self._endings.how_many)
        counts[FIRST_ENDING + self._endings.of(moment.condition)[0]] = 1
        return Tally(counts, 1)

    def firing(self, moment: Moment, salvo: Salvo) -> Tally:
        """The value of firing this now, and choosing well afterwards."""
        counts, onward, total = self._first_shot(moment, salvo)
        total -= onward.pop(moment, 0)
        return self._followed(counts, onward, total)

    def _followed(self, counts: list[int], onward: dict[Moment, int], total: int) -> Tally:
        if not onward:
            return Tally(counts, total)
        later = [(weight, self.value(following)) for following, weight in onward.items()]
        common = lcm(*[tally.total for _, tally in later])
        counts = [count * common for count in counts]
        for weight, tally in later:
            scale = weight * (common // tally.total)
            counts = [count + scale * more for count, more in zip_longest(counts, tally.counts, fillvalue=0)]
        return _reduced(counts, total * common) if common > UNWIELDY else Tally(counts, total * common)

    def _first_shot(self, moment: Moment, salvo: Salvo) -> tuple[list[int], dict[Moment, int], int]:
        """What one shot settles, and the weight of each moment that it leads to."""
        work.spend(1)
        self._weighed += 1
        if self._weighed > limits.SHOTS_WEIGHED:
            raise _too_much()
        course, (count, ending_of) = self.course, self._endings
        counts = [0] * (FIRST_ENDING + count)
        onward: dict[Moment, int] = {}
        ways, total = steps(salvo.attack(moment.held), course.who, moment.condition, course.remember)
        for firing, weights in ways.items():
            _count_wear(counts, moment, firing, sum(weights.values()))
            following = course.after(moment, salvo, firing)
            for condition, weight in weights.items():
                ending, over = ending_of(condition)
                if over or following is None:
                    counts[FIRST_ENDING + ending] += weight
                    continue
                base = course.after(moment, salvo, firing, revealed=True) if condition.revealed else following
                assert base is not None
                then = Moment._make((condition, *base[1:]))
                onward[then] = onward.get(then, 0) + weight
        return counts, onward, total

    def reachable(self, first: tuple[Tactic, Salvo]) -> dict[Moment, Tactic]:
        """The tactic at each moment that can follow this first shot, nearest first."""
        found = {self.course.start: first}
        waiting = [self.course.start]
        for moment in waiting:
            for following in self._first_shot(moment, found[moment][1])[1]:
                if following not in found and following in self.chosen:
                    found[following] = self.chosen[following]
                    waiting.append(following)
        return {moment: tactic for moment, (tactic, _) in found.items()}


def _too_much() -> UnsupportedError:
    return UnsupportedError(
        "this fire phase can go too many ways to solve exactly; list fewer kinds of ammunition, or fewer MP"
    )


def _reduced(counts: list[int], total: int) -> Tally:
    common = gcd(total, *counts)
    if (total // common).bit_length() > limits.FRACTION_BITS:
        raise _too_much()
    return Tally([count // common for count in counts], total // common)


def _substituted(equation: Tally, unknown: int, value: Tally) -> Tally:
    """The equation with `value` put in for the unknown at that place among its counts."""
    weight = equation.counts[unknown]
    if not weight:
        return equation
    counts = [
        own * value.total + weight * more for own, more in zip(equation.counts, value.counts, strict=True)
    ]
    counts[unknown] = 0
    return Tally(counts, equation.total * value.total)


def _solution(equations: list[Tally]) -> list[Tally]:
    """Gauss-Jordan elimination. The last counts of each equation are its weights on the unknowns."""
    for unknown in range(-len(equations), 0):
        counts, total = equations[unknown].counts.copy(), equations[unknown].total
        total -= counts[unknown]
        counts[unknown] = 0
        solved = equations[unknown] = _reduced(counts, total)
        equations = [_substituted(each, unknown, solved) for each in equations]
    return equations


def _count_wear(counts: list[int], moment: Moment, firing: Firing, weight: int) -> None:
    if firing.fired:
        counts[SHOTS] += weight
    if firing.broke_down:
        counts[BREAKDOWN] += weight
        counts[INTENSIVE_BREAKDOWN] += weight * moment.intensive
    if firing.depleted and not moment.spent:
        counts[DEPLETED] += weight


def _is_better(one: Tally, other: Tally) -> bool:
    """A better chance; at the same chance, less risk to the weapon and then to its ammunition."""
    for place, sign in ((FIRST_ENDING, 1), (BREAKDOWN, -1), (DEPLETED, -1)):
        if lead := one.counts[place] * other.total - other.counts[place] * one.total:
            return lead * sign > 0
    return False
