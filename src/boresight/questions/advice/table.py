"""`table`: the kill chance of every firer against every target, by range and facing."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from boresight.analysis.fire_phase import kill_odds
from boresight.analysis.matchups import Ladder, has_ladder, silhouette
from boresight.charts.terms import Ammo, Facing, Phase
from boresight.core import limits, work
from boresight.core.dates import parse_date
from boresight.core.errors import BoresightError, IllegalError, InvalidError
from boresight.formats.shapes import read_as
from boresight.model import combatant as engine
from boresight.model.counter import Hexes, Text
from boresight.model.situation import Situation
from boresight.model.unit import Unit
from boresight.questions.advice.best import Horizon
from boresight.questions.named_units import build_unit
from boresight.questions.sheets.naming import unit_named
from boresight.questions.shots.fields import Extras, Hindrance, extra_modifiers, renamed, weapon_of
from boresight.rules import caveats
from boresight.rules.effects.crew import with_usual_morale

_LADDERS_KEPT = 4096
# The work of any cell, even a forbidden one, in shots weighed.
_CELL = 1 / 8

Side = Annotated[tuple[Unit | Text, ...], Meta(min_length=1, max_length=limits.TABLE_SIDE)]


class Table(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A unit may be given as just its name, or a firer as just its gun."""

    firers: Side
    targets: Side
    ranges: Annotated[tuple[Hexes, ...], Meta(min_length=1, max_length=limits.RANGE + 1)]
    facings: Annotated[tuple[Facing, ...], Meta(min_length=1, max_length=3)] = ("front",)
    horizon: Horizon = "fire_phase"
    date: Text | None = None
    phase: Phase = "prep"
    ammo: Ammo | None = None
    hindrance: Hindrance = 0
    drm: Extras = 0
    then_intensive_fire: bool = False


class Cell(Struct, omit_defaults=True):
    firer: str
    target: str
    range: int
    facing: Facing
    kill: Fraction
    forbidden_by: str | None = None


class TableAnswer(Struct):
    cells: list[Cell]
    assumptions: list[str]
    warnings: list[str]


class Matchups:
    """A table's cells, worked out as they are wanted: by firer, then target, then range, then facing.

    Iterating raises `UnsupportedError` once the cells so far have taken more than `most_shots` of work.
    """

    def __init__(
        self, question: Table, most: int = limits.TABLE_CELLS, most_shots: int = limits.TABLE_SHOTS_WEIGHED
    ) -> None:
        self.size = (
            len(question.firers) * len(question.targets) * len(question.ranges) * len(question.facings)
        )
        if self.size > most:
            raise InvalidError(f"that is {self.size:,} cells; the most is {most:,}", field="ranges")
        self.question = question
        self._most_shots = most_shots
        self._one_shot = question.horizon == "shot"
        self._ladder = lru_cache(maxsize=_LADDERS_KEPT)(self._new_ladder)
        self._date = parse_date(question.date) if question.date is not None else None
        self.assumptions = [
            "each weapon starts with no Acquisition unless given, and fires ordinary ammunition unless told"
        ]
        self.warnings: list[str] = []
        self._firers = [self._firer(spec, f"firers.{index}") for index, spec in enumerate(question.firers)]
        self._targets = [
            self._target(spec, f"targets.{index}") for index, spec in enumerate(question.targets)
        ]
        self.assumptions, self.warnings = (
            list(dict.fromkeys(self.assumptions)),
            list(dict.fromkeys(self.warnings)),
        )

    def _spec(self, given: Unit | str, field: str) -> Unit:
        spec = read_as(unit_named(given), Unit, field) if isinstance(given, str) else given
        for name in ("hex", "ca", "tca"):
            if getattr(spec, name):
                raise InvalidError("a table takes ranges and facings, not hexes", field=f"{field}.{name}")
        return spec

    def _firer(self, given: Unit | str, field: str) -> tuple[str, engine.Combatant]:
        spec = self._spec(given, field)
        unit = build_unit(spec, field, self._date, firing=True)
        if not unit.name:
            weapon_of(unit)
        self.warnings += caveats.noted(unit, caveats.AS_FIRER)
        return spec.label or unit.name or weapon_of(unit).gun.name, unit

    def _target(self, given: Unit | str, field: str) -> tuple[str, list[engine.Combatant]]:
        spec = self._spec(given, field)
        unit = build_unit(spec, field, self._date)
        self.warnings += caveats.noted(unit)
        if unit.kind == "gun":
            unit, assumed = with_usual_morale(unit)
            self.assumptions += assumed
        faced = []
        for facing in self.question.facings:
            hull = unit.hull and replace(unit.hull, turret_facing=spec.turret_facing or facing)
            faced.append(replace(unit, cover=replace(unit.cover, facing=facing), hull=hull))
        return spec.label or unit.name or unit.kind, faced

    def __iter__(self) -> Iterator[Cell]:
        shapes = [(name, faced, silhouette(faced[0])) for name, faced in self._targets]
        budget = work.Budget(self._most_shots, _too_much(self._most_shots))
        for (firer_name, firer), (target_name, faced, shape) in product(self._firers, shapes):
            cells = []
            with work.limited(budget):
                for hexes, target in product(self.question.ranges, faced):
                    work.spend(_CELL)
                    try:
                        kill, rule = self._kill(firer, target, shape, hexes), None
                    except IllegalError as error:
                        kill, rule = Fraction(0), error.rule
                    except BoresightError as error:
                        raise renamed(error, firer=firer, target=target) from None
                    cells.append(Cell(firer_name, target_name, hexes, target.cover.facing, kill, rule))
            yield from cells

    def _kill(
        self, firer: engine.Combatant, target: engine.Combatant, shape: engine.Combatant | None, hexes: int
    ) -> Fraction:
        if shape and (ladder := self._ladder(firer, shape, hexes)):
            return ladder.kill(target)
        shot = self._shot(firer, target, hexes)
        return kill_odds(shot, one_shot=self._one_shot, intensive=self.question.then_intensive_fire)

    def _new_ladder(self, firer: engine.Combatant, shape: engine.Combatant, hexes: int) -> Ladder | None:
        shot = self._shot(firer, shape, hexes)
        if not has_ladder(shot):
            return None
        return Ladder(shot, one_shot=self._one_shot, intensive=self.question.then_intensive_fire)

    def _shot(self, firer: engine.Combatant, target: engine.Combatant, hexes: int) -> Situation:
        question = self.question
        firer_drm, target_drm = extra_modifiers(question.drm)
        return Situation(
            firer=firer,
            weapon=weapon_of(firer),
            target=target,
            range=hexes,
            phase=question.phase,
            date=self._date,
            ammo=question.ammo,
            hindrance=question.hindrance,
            firer_drm=firer_drm,
            target_drm=target_drm,
        )


def _too_much(most_shots: int) -> str:
    advice = "ask for fewer firers, targets, ranges or facings, or give moving targets fewer MP"
    if most_shots < limits.TABLE_SHOTS_WEIGHED:
        advice += "; `boresight table --csv` takes far larger tables"
    return f"this table is too much work (more than {most_shots:,} shots to weigh); {advice}"


def answer_table(question: Table) -> TableAnswer:
    matchups = Matchups(question, limits.TABLE_CELLS_IN_ONE_ANSWER, limits.TABLE_SHOTS_WEIGHED_IN_ONE_ANSWER)
    return TableAnswer(list(matchups), matchups.assumptions, matchups.warnings)
