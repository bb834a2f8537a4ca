"""Kill chances in bulk.

The To Hit odds of each shot in a fire phase depend on the target's size and cover, but seldom on its armor.
So a table works them out once for a T-34 and reuses them for every target with the same outline; each then
adds only what a hit does to it. A target for which that would not be exact is left to `changing_targets`.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from operator import mul
from typing import NamedTuple

from msgspec.structs import replace

from boresight.analysis.changing_targets import NotSharedError, SharedShots
from boresight.analysis.fire_phase import check_morale, kill_odds, kind_of_work
from boresight.analysis.one_shot import first_dr_odds, hit_effects
from boresight.analysis.outlines import Reads, filled, learning, outline
from boresight.analysis.run_of_shots import (
    LESSER_HARM,
    RunOfShots,
    Terms,
    declared_first,
    harm_that_shows,
    seen,
    worst_cases,
)
from boresight.analysis.solving import UNWIELDY
from boresight.core import limits, work
from boresight.core.dates import Date
from boresight.model.actions import Fire
from boresight.model.combatant import Combatant
from boresight.model.game import Game, Piece
from boresight.model.sight import Facings
from boresight.model.situation import Declaration, Situation
from boresight.rules.attacks import KINDS
from boresight.rules.cover import Approach, TerrainEffects
from boresight.rules.effects.attacks import DESTROYED
from boresight.rules.effects.resolution import Resolution
from boresight.rules.firing import Firing, WeaponTest
from boresight.rules.game.aftermath import Result
from boresight.rules.plan import Plan
from boresight.rules.to_hit.roll import Hit, HitTest, NoTest

_LAYOUTS_KEPT = 4096


class _Step(NamedTuple):
    """One shot of the run. Weights run over its `hits`."""

    plan: int
    hits: tuple[Hit, ...]
    total: int
    weights: list[int]
    onward: list[tuple[int | None, int, list[int]]]
    """For each step that can follow (None is this one): the weight of going there, in all and by hit."""


class _Round(NamedTuple):
    """All but the target that the effect of a planned shot reads."""

    shot: Situation
    declared: Declaration
    way: Approach
    cover: TerrainEffects


class _Layout:
    """The To Hit odds of every shot that a run can come to, each step after all that can follow it."""

    def __init__(self, run: RunOfShots) -> None:
        self._run = run
        self.plans: list[Plan] = []
        self.steps: list[_Step] = []
        self._places: dict[int, int | None] = {}
        self._open: set[int] = set()
        self._rounds: dict[Reads, tuple[list[_Round], list[int]]] = {}
        self._add(0)
        # Layouts with the same dice are charged for once, however finely their outlines tell them apart.
        self.dice = frozenset(
            enumerate([(each.numbers.parts[0].test, each.numbers.weapon) for each in self.plans])
        )

    def _add(self, number: int) -> int | None:
        if number in self._open or len(self._open) > limits.SHOTS_IN_A_ROW:
            raise NotSharedError
        if number in self._places:
            return self._places[number]
        self._open.add(number)
        place = None
        for choice in self._run.choices(number):
            numbers, taken = choice.plan.numbers, choice.taken
            if numbers.one_dr or numbers.one_victim or taken.smoke or taken.must_reveal is not None:
                raise NotSharedError
            hits, total, weights, by_firing = _first_dr(numbers.parts[0].test, numbers.weapon)
            onward: list[tuple[int | None, int, list[int]]] = []
            for firing, weight, row in by_firing:
                after = self._run.after(number, choice, Result(firing))
                if after == number:
                    onward.append((None, weight, row))
                elif after is not None and (step := self._add(after)) is not None:
                    onward.append((step, weight, row))
            place = len(self.steps)
            self.steps.append(_Step(len(self.plans), hits, total, weights, onward))
            self.plans.append(choice.plan)
        self._open.remove(number)
        self._places[number] = place
        return place

    def rounds(self, reads: Reads) -> tuple[list[_Round], list[int]]:
        """The shots whose effects could differ, and which of them each plan is."""
        if reads not in self._rounds:
            rest = Reads(
                reads | {"sight": Reads({k: v for k, v in reads.get("sight", {}).items() if k != "facings"})}
            )
            rest.pop("target", None)
            places: dict[_Round, int] = {}
            order = [
                places.setdefault(
                    _Round(
                        outline(plan.shot, rest),
                        plan.declared,
                        plan.under_fire[0].way,
                        plan.under_fire[0].cover,
                    ),
                    len(places),
                )
                for plan in self.plans
            ]
            self._rounds[reads] = list(places), order
        return self._rounds[reads]

    def kill(self, resolutions: Sequence[Resolution], order: list[int]) -> Fraction:
        values: list[tuple[int, int]] = []
        for plan, hits, total, weights, onward in self.steps:
            kills, scale = _kill_weights(resolutions[order[plan]], hits)
            ways, total, later = sum(map(mul, weights, kills)), total * scale, 1
            for place, weight, row in onward:
                survives = weight * scale - sum(map(mul, row, kills))
                if place is None:
                    total -= survives
                else:
                    more, out_of = values[place]
                    ways, later = ways * out_of + survives * more * later, later * out_of
            total *= later
            if later > UNWIELDY:
                # Where steps branch and meet again, the denominators would multiply out of hand.
                common = gcd(ways, total)
                ways, total = ways // common, total // common
            values.append((ways, total))
        return Fraction(*values[-1])


class Matchup:
    """One firer, ready to be set against many targets."""

    def __init__(self, action: Fire, terms: Terms) -> None:
        self._action, self._terms = action, terms
        self._tactics = declared_first(action)
        self._layouts: dict[tuple[Piece, int], _Layout | None] = {}
        self._charged: set[Hashable] = set()
        self._shared = SharedShots(action, terms)

    def kills(
        self, game: Game, ranges: Sequence[int], facings: Sequence[Facings]
    ) -> list[list[Fraction] | None]:
        """At each range, the kill chance against each facing; or None where it takes `in_full`."""
        target, kind = game.piece(self._action.target), kind_of_work(game, self._action, self._tactics)
        layouts = learning((kind, "to hit"), lambda reads: self._laid_out(game, target, ranges, reads))
        steps = 0
        for layout in filter(None, layouts):
            steps += len(layout.steps)
            if layout.dice not in self._charged:
                self._charged.add(layout.dice)
                work.spend(len(layout.steps))
        # A shot that is laid out is that much quicker to weigh.
        work.spend(len(facings) * steps / 32)
        date = game.context.date
        return learning(
            (kind, "effect"),
            lambda reads: [_kills(each, target, facings, date, reads) if each else None for each in layouts],
        )

    def in_full(self, game: Game, hexes: int) -> Fraction:
        """The kill chance of one cell. Raises if the first shot is not allowed as declared."""
        action = replace(self._action, range=hexes)
        check_morale(game, action)
        kind = kind_of_work(game, action, self._tactics), "changing"
        try:
            return learning(kind, lambda reads: self._shared.kill(game, action, reads))
        except NotSharedError:
            return kill_odds(game, action, self._terms)

    def _laid_out(
        self, game: Game, target: Piece, ranges: Sequence[int], reads: Reads
    ) -> list[_Layout | None]:
        if reads.get("unit", Reads()).get("shows") or harm_that_shows(target, reads, game.context.date):
            return [None] * len(ranges)
        shape = seen(target, reads)
        if len(self._layouts) > _LAYOUTS_KEPT:
            self._layouts.clear()
        for hexes in ranges:
            if (shape, hexes) not in self._layouts:
                with work.uncounted():
                    self._layouts[shape, hexes] = self._new_layout(game, hexes, reads)
        return [self._layouts[shape, hexes] for hexes in ranges]

    def _new_layout(self, game: Game, hexes: int, reads: Reads) -> _Layout | None:
        action = replace(self._action, range=hexes)
        run = RunOfShots(game, action, self._tactics, self._terms, reads, first_legal=True, effects=False)
        first = run.choices(0)
        if (
            run.shows
            or not first
            or first[0].tactic != self._tactics[0]
            or not first[0].plan.shot.target.hull
        ):
            return None
        try:
            return _Layout(run)
        except NotSharedError:
            return None


def _kills(
    layout: _Layout, target: Piece, facings: Sequence[Facings], date: Date | None, reads: Reads
) -> list[Fraction] | None:
    rounds, order = layout.rounds(reads)
    states, found = _states(target, reads, date), []
    for shown in facings:
        resolutions = []
        for shot, declared, way, cover in rounds:
            sight, effect = filled(shot.sight, facings=shown), KINDS[declared.attack].effect
            first, *harmed = [
                effect(filled(shot, target=unit, sight=sight), declared, unit, way, cover).resolution
                for unit in states
            ]
            if harmed and not all(_as_deadly(first, each, layout.steps[-1].hits) for each in harmed):
                return None
            resolutions.append(first)
        found.append(layout.kill(resolutions, order))
    return found


@lru_cache(maxsize=4096)
def _states(target: Piece, reads: Reads, date: Date | None) -> list[Combatant]:
    """The target unharmed, and at its most harmed, as far as an effect can tell them apart."""
    pieces = (target, *worst_cases(target, LESSER_HARM, date))
    return list(
        dict.fromkeys(outline(each.unit, reads.get("target", Reads()), ("target",)) for each in pieces)
    )


def _as_deadly(one: Resolution, other: Resolution, hits: tuple[Hit, ...]) -> bool:
    return one is other or _kill_weights(one, hits) == _kill_weights(other, hits)


@lru_cache(maxsize=4096)
def _first_dr(
    test: HitTest | NoTest, weapon: WeaponTest
) -> tuple[tuple[Hit, ...], int, list[int], list[tuple[Firing, int, list[int]]]]:
    """The hits that can come, and their weights: in all, and with each fate of the weapon."""
    odds = first_dr_odds(test, weapon)
    hits = tuple(sorted({hit for _, hit in odds if hit.landed}, key=str))
    totals: dict[Firing, int] = {}
    for (firing, _), weight in odds.weights.items():
        totals[firing] = totals.get(firing, 0) + weight
    rows = [
        (firing, weight, [odds.weights.get((firing, hit), 0) for hit in hits])
        for firing, weight in totals.items()
    ]
    return hits, odds.total, [sum(column) for column in zip(*[row for *_, row in rows], strict=True)], rows


@lru_cache(maxsize=16384)
def _kill_weights(resolution: Resolution, hits: tuple[Hit, ...]) -> tuple[list[int], int]:
    """Each hit's chance to destroy, over one denominator."""
    chances = [_kill_weight(resolution, hit) for hit in hits]
    scale = lcm(*[total for _, total in chances])
    return [ways * (scale // total) for ways, total in chances], scale


@lru_cache(maxsize=16384)
def _kill_weight(resolution: Resolution, hit: Hit) -> tuple[int, int]:
    effects = hit_effects(resolution, hit)
    return sum([ways for dealt, ways in effects.weights.items() if dealt.result in DESTROYED]), effects.total
