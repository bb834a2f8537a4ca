"""`table`: the kill chance of every firer against every target, by range and facing."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from boresight.analysis.matchups import Matchup
from boresight.analysis.run_of_shots import Terms
from boresight.charts.terms import Ammo, Facing, Phase
from boresight.core import limits, work
from boresight.core.errors import BoresightError, IllegalError, InvalidError
from boresight.formats.shapes import read_as
from boresight.model.actions import Extras, Fire, Hindrance
from boresight.model.context import ContextFields, context_of
from boresight.model.counter import Hexes, Text
from boresight.model.game import Game, Piece
from boresight.model.sight import Facings
from boresight.model.unit import FACTS, Unit
from boresight.questions import plain
from boresight.questions.advice.best import Horizon
from boresight.questions.advice.fire_phase import with_gun_crew
from boresight.questions.named_units import piece_of
from boresight.questions.sheets.naming import unit_named
from boresight.questions.shots.fields import renamed
from boresight.questions.unused import circumstances
from boresight.rules import caveats
from boresight.rules.game.attempt import attempt
from boresight.rules.game.lone import OURS, THEIRS, lone_game
from boresight.rules.game.pieces import armed, with_facts
from boresight.rules.rulings import rulings_taken, taken

# The work of any cell, even a forbidden one, in shots weighed.
_CELL = 1 / 8

Units = Annotated[tuple[Unit | Text, ...], Meta(min_length=1, max_length=limits.TABLE_SIDE)]


class Table(ContextFields, frozen=True, kw_only=True):
    """A unit may be given as just its name, or a firer as just its gun."""

    firers: Units
    targets: Units
    ranges: Annotated[tuple[Hexes, ...], Meta(min_length=1, max_length=limits.RANGE + 1)]
    facings: Annotated[tuple[Facing, ...], Meta(min_length=1, max_length=3)] = ("front",)
    horizon: Horizon = "fire_phase"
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
        self._context = context_of(question)
        self.assumptions = [
            "each weapon starts with no Acquisition unless given, and fires ordinary ammunition unless told"
        ]
        self.warnings: list[str] = []
        self._stated = dict.fromkeys(label for _, label in circumstances(question))
        self._firers = [self._firer(each, f"firers.{index}") for index, each in enumerate(question.firers)]
        self._targets = [
            self._target(each, f"targets.{index}") for index, each in enumerate(question.targets)
        ]
        self.assumptions += self._rulings()
        if self._stated:
            self.assumptions.append(
                f"a table does not check that a fact matters, as one shot does: {', '.join(self._stated)}"
            )
        self.assumptions, self.warnings = (
            list(dict.fromkeys(self.assumptions)),
            list(dict.fromkeys(self.warnings)),
        )

    def _piece(self, given: Unit | str, field: str, role: str) -> Piece:
        """All firers have one id, and all targets another, so that like ones can share their work."""
        facts = read_as(unit_named(given), Unit, field) if isinstance(given, str) else given
        for name in ("hex", "ca", "tca"):
            if getattr(facts, name):
                raise InvalidError(
                    "a table takes its `ranges` and `facings` in place of this", field=f"{field}.{name}"
                )
        if role == "target" and facts.facing:
            self.assumptions.append("the table's facings take the place of a target's own")
            facts = replace(facts, facing=None)
        idle = [
            fact.label
            for name, fact in FACTS.items()
            if fact.side not in (role, "both") and fact.lasts != "printed" and getattr(facts, name)
        ]
        if idle:
            self.assumptions.append(f"no difference is made to a {role} by its {', '.join(idle)}")
        self._stated |= {
            f"the {role}'s {label}": None for _, label in circumstances(facts) if label not in idle
        }
        try:
            side = OURS if role == "firer" or facts.friendly else THEIRS
            return piece_of(facts, role, side, self._context.date, firing=role == "firer")
        except BoresightError as error:
            raise renamed(error, **{role: field}) from None

    def _firer(self, given: Unit | str, field: str) -> tuple[str, Piece]:
        piece = self._piece(given, field, "firer")
        unit = piece.unit
        self.warnings += caveats.noted(unit, caveats.AS_FIRER)
        if not (unit.name or unit.weapon):
            raise InvalidError("give the firer a gun, such as 75L, or a unit's name", field=f"{field}.gun")
        return unit.facts.label or unit.name or armed(piece, unit.facts.weapon or "main", self._context.date)[
            1
        ].gun.name, piece

    def _target(self, given: Unit | str, field: str) -> tuple[str, Piece]:
        piece, assumed = with_gun_crew(self._piece(given, field, "target"), self._context.date)
        self.warnings += caveats.noted(piece.unit)
        self.assumptions += assumed
        return piece.unit.facts.label or piece.unit.name or piece.unit.kind, piece

    def _rulings(self) -> Iterator[str]:
        """Each that was changed, and each that a unit's first cell rests on."""
        rulings, question = self._context.rulings, self.question
        yield from (taken(name, rulings) for name in plain(rulings))
        firers, targets = ([piece for _, piece in units] for units in (self._firers, self._targets))
        for firer, target in (*product(firers, targets[:1]), *product(firers[:1], targets[1:])):
            action = replace(self._action(firer), range=question.ranges[0])
            with suppress(BoresightError):
                game = lone_game(self._context, question.phase, firer, (target,), action)
                yield from rulings_taken(attempt(game, action).plan)

    def _action(self, firer: Piece) -> Fire:
        question = self.question
        return Fire(
            firer="firer",
            target="target",
            weapon=firer.unit.facts.weapon or "main",
            ammo=question.ammo,
            hindrance=question.hindrance,
            drm=question.drm,
        )

    def __iter__(self) -> Iterator[Cell]:
        question = self.question
        budget = work.Budget(self._most_shots, _too_much(self._most_shots))
        terms = Terms(question.horizon == "shot", question.then_intensive_fire)
        for row, (firer_name, firer) in enumerate(self._firers):
            action = self._action(firer)
            matchup = Matchup(action, terms)
            for column, (target_name, target) in enumerate(self._targets):
                try:
                    with work.limited(budget):
                        game = lone_game(self._context, question.phase, firer, (target,), action)
                        found = self._pair(matchup, game, target)
                except BoresightError as error:
                    raise renamed(error, firer=f"firers.{row}", target=f"targets.{column}") from None
                for (hexes, facing), (kill, rule) in zip(
                    product(question.ranges, question.facings), found, strict=True
                ):
                    yield Cell(firer_name, target_name, hexes, facing, kill, rule)

    def _pair(self, matchup: Matchup, game: Game, target: Piece) -> list[tuple[Fraction, str | None]]:
        """The kill chance at each range and facing, or the rule that forbids the shot."""
        question = self.question
        found: list[tuple[Fraction, str | None]] = []
        work.spend(_CELL * len(question.ranges) * len(question.facings))
        turret = target.unit.facts.turret_facing
        facings = tuple([Facings(each, turret or each, True) for each in question.facings])
        for hexes, kills in zip(question.ranges, matchup.kills(game, question.ranges, facings), strict=True):
            if kills:
                found += [(kill, None) for kill in kills]
                continue
            for facing in question.facings:
                shown = facing if target.unit.weapon or target.unit.kind != "infantry" else None
                faced = game.with_pieces(with_facts(target, self._context.date, facing=shown))
                try:
                    found.append((matchup.in_full(faced, hexes), None))
                except IllegalError as error:
                    found.append((Fraction(0), error.rule))
        return found


def _too_much(most_shots: int) -> str:
    advice = "ask for fewer firers, targets, ranges or facings, or give moving targets fewer MP"
    if most_shots < limits.TABLE_SHOTS_WEIGHED:
        advice += "; `boresight table --csv` takes far larger tables"
    return f"this table is too much work (more than {most_shots:,} shots to weigh); {advice}"


def answer_table(question: Table) -> TableAnswer:
    matchups = Matchups(question, limits.TABLE_CELLS_IN_ONE_ANSWER, limits.TABLE_SHOTS_WEIGHED_IN_ONE_ANSWER)
    return TableAnswer(list(matchups), matchups.assumptions, matchups.warnings)
