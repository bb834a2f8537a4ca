"""The fields that describe a shot by itself, and the game of two units that they make."""

from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from boresight.charts.terms import Phase
from boresight.core import limits
from boresight.core.dates import Date
from boresight.core.errors import BoresightError, InvalidError
from boresight.model.actions import Fire, ShotFacts
from boresight.model.context import (
    NO_CONDITIONS,
    USUAL_RULINGS,
    ChartsField,
    ConditionsField,
    DateField,
    RulingsField,
    context_of,
)
from boresight.model.facts import Fact
from boresight.model.game import Game, Piece
from boresight.model.unit import Unit, WeaponName
from boresight.questions.named_units import piece_of
from boresight.rules.game.lone import OURS, THEIRS, lone_game

Others = Annotated[tuple[Unit, ...], Meta(max_length=limits.OTHERS)]

_SHOT_FACTS = ShotFacts.__struct_fields__
_shot_facts = attrgetter(*_SHOT_FACTS)


class ShotFields(ShotFacts, frozen=True, kw_only=True):
    firer: Unit
    target: Unit
    others: Others = ()
    phase: Annotated[
        Phase | None, Fact("Phase", "Left out, it is Prep Fire", lasts="shot", default="prep")
    ] = None
    date: DateField = None
    conditions: ConditionsField = NO_CONDITIONS
    rulings: RulingsField = USUAL_RULINGS
    charts: ChartsField = ()


def as_game(question: ShotFields, *, spread_mp: bool = False) -> tuple[Game, Fire]:
    """The game in which this shot can be taken, and the action that takes it."""
    context = context_of(question)
    firer = piece_of(question.firer, "firer", OURS, context.date, firing=True)
    stack = stack_of(question.target, question.others, context.date)
    check_placed(firer, stack)
    action = _fire(_shot_facts(question), question.firer.weapon or "main", len(stack) - 1, spread_mp)
    phase = question.phase or ("advancing" if question.opportunity_fire else "prep")
    return lone_game(context, phase, firer, stack, action), action


@lru_cache(maxsize=1024)
def _fire(facts: tuple[Any, ...], weapon: WeaponName, others: int, spread_mp: bool) -> Fire:
    return Fire(
        firer="firer",
        target="target",
        weapon=weapon,
        others=tuple([f"others.{index}" for index in range(others)]),
        spread_mp=spread_mp,
        **dict(zip(_SHOT_FACTS, facts, strict=True)),
    )


def stack_of(target: Unit, others: tuple[Unit, ...], date: Date | None) -> tuple[Piece, ...]:
    """The others are on the target's level unless they say otherwise."""
    first = piece_of(target, "target", OURS if target.friendly else THEIRS, date)
    if not others:
        return (first,)
    levelled = [
        replace(each, level=target.level) if each.level is None and target.level else each for each in others
    ]
    return (
        first,
        *[
            piece_of(each, f"others.{index}", OURS if each.friendly else THEIRS, date)
            for index, each in enumerate(levelled)
        ],
    )


def check_placed(firer: Piece, stack: tuple[Piece, ...]) -> None:
    """A hex or an arc says nothing unless both ends of the shot are on the map."""
    if firer.unit.facts.hex and stack[0].unit.facts.hex:
        return
    for piece in (firer, *stack):
        facts = piece.unit.facts
        if facts.hex or facts.ca or facts.tca:
            missing = stack[0] if firer.unit.facts.hex else firer
            raise InvalidError(
                f"{piece.id} is placed on the map, so both units need a hex", field=f"{missing.id}.hex"
            )


def renamed(error: BoresightError, **fields: str) -> BoresightError:
    """The rules speak of a firer and a target; other questions have other names for them."""
    side, dot, rest = (error.field or "").partition(".")
    if side in fields:
        error.field = f"{fields[side]}{dot}{rest}"
    return error
