"""Kill chances in bulk.

The To Hit dice cannot tell apart vehicles that differ only in armor and facing. So a phase's run of
shots is laid out once, as a `Ladder`, for all that share a silhouette; each then adds only its own effect.
"""

from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from operator import mul
from typing import NamedTuple

from msgspec.structs import replace

from boresight.analysis.course import Course, Moment, Salvo
from boresight.analysis.fire_phase import as_declared
from boresight.analysis.one_shot import first_dr_odds, hit_effects
from boresight.analysis.solving import UNWIELDY
from boresight.core import work
from boresight.model.combatant import Combatant
from boresight.model.counter import Armor
from boresight.model.situation import Situation
from boresight.rules.cover import approach
from boresight.rules.effects.attacks import DESTROYED
from boresight.rules.effects.resolution import Resolution
from boresight.rules.plan import effect_of
from boresight.rules.to_hit.roll import Hit

_ANY_ARMOR = Armor((1, 1))


def silhouette(unit: Combatant) -> Combatant | None:
    """The AFV without what only its effects DR meets; None if damage to it could change a later shot."""
    if not (unit.hull and unit.hull.armor) or unit.cover.concealed or unit.movement.motion != "stopped":
        return None
    hull = replace(unit.hull, armor=_ANY_ARMOR, turret_facing="front", mount=None, cs=None, red_cs=False)
    return replace(
        unit,
        field="target",
        name=None,
        nationality=None,
        origin=None,
        weapon=None,
        cover=replace(unit.cover, facing="front"),
        hull=hull,
        note=None,
        noted=(),
        assumed=(),
    )


def has_ladder(shot: Situation) -> bool:
    """An MG's shot, and fire without a To Hit DR, depend on the armor shown; a PF's has its Check."""
    return shot.weapon.role not in ("mg", "latw") and shot.ammo not in ("ife", "canister")


class _Rung(NamedTuple):
    """One moment. Weights run over the ladder's `hits`."""

    salvo: int
    total: int
    weights: list[int]
    onward: list[tuple[int | None, int, list[int]]]
    """For each rung that can follow (None is this one): the weight of going there, in all and by hit."""


class Ladder:
    def __init__(self, shot: Situation, *, one_shot: bool, intensive: bool) -> None:
        self._course = Course(
            shot, one_shot=one_shot, intensive=intensive, spread=False, remember=frozenset()
        )
        _, self._choices = as_declared(self._course)
        self._salvos: list[Salvo] = []
        self._hits: dict[Hit, int] = {}
        self._places: dict[Moment, int | None] = {}
        self._rungs: list[_Rung] = []
        self._climb(self._course.start)
        self._every_hit = tuple(self._hits)
        self._way = approach(shot, shot.target)

    def _climb(self, moment: Moment) -> int | None:
        """Add this moment's rung after all that can follow it. None if there is nothing left to fire."""
        if moment in self._places:
            return self._places[moment]
        self._places[moment] = None
        for _, salvo in self._choices(moment):
            if salvo not in self._salvos:
                self._salvos.append(salvo)
            self._rungs.append(self._rung(moment, salvo))
            self._places[moment] = len(self._rungs) - 1
        return self._places[moment]

    def _rung(self, moment: Moment, salvo: Salvo) -> _Rung:
        work.spend(1)
        attack = salvo.attack(moment.held)
        odds = first_dr_odds(attack.parts[0].test, attack.weapon)
        by_next: dict[Moment | None, dict[int, int]] = {}
        firings = {firing for firing, _ in odds}
        nexts = {firing: self._course.after(moment, salvo, firing) for firing in firings}
        for (firing, hit), weight in odds.weights.items():
            place, weights = (
                self._hits.setdefault(hit, len(self._hits)),
                by_next.setdefault(nexts[firing], {}),
            )
            weights[place] = weights.get(place, 0) + weight
        rows = {
            each: [weights.get(place, 0) for place in range(len(self._hits))]
            for each, weights in by_next.items()
        }
        onward: list[tuple[int | None, int, list[int]]] = [
            (rung, sum(row), row)
            for each, row in rows.items()
            if each is not None and ((rung := self._climb(each)) is not None or each == moment)
        ]
        return _Rung(
            self._salvos.index(salvo),
            odds.total,
            [sum(column) for column in zip(*rows.values(), strict=True)],
            onward,
        )

    def kill(self, target: Combatant) -> Fraction:
        work.spend(len(self._rungs) / 32)  # A shot that is already laid out is that much quicker to weigh.
        effects = []
        for salvo in self._salvos:
            plan = salvo.plan
            effect = effect_of(plan.shot, plan.declared, target, self._way, plan.under_fire[0].cover)
            effects.append(_kill_weights(effect.resolution, self._every_hit))
        values: list[tuple[int, int]] = []
        for salvo_index, total, weights, onward in self._rungs:
            kills, scale = effects[salvo_index]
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
                # Where rungs branch and meet again, the denominators would multiply out of hand.
                common = gcd(ways, total)
                ways, total = ways // common, total // common
            values.append((ways, total))
        return Fraction(*values[-1])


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
