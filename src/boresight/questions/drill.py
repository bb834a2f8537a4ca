"""A drill in Critical Hits on the Infantry Target Type. A seed poses the shot, and the referee marks it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from boresight.charts.terrain import TerrainName
from boresight.core.words import read_name
from boresight.model.counter import Text
from boresight.model.numbers import Modification, Modifier
from boresight.model.unit import Unit
from boresight.questions.shots.rolled import Rolled
from boresight.questions.shots.shot import Shot, answer_shot
from boresight.rules.to_hit.mistakes import MISTAKES, Call, Throw

_GUNS = ("75", "75L", "75*", "88L", "50L", "37*", "37L", "105")
_RANGES = (1, 2, 3, 4, 6, 8, 10, 12, 13, 16, 18)
_TERRAIN: tuple[TerrainName, ...] = (
    "open_ground",
    "open_ground",
    "woods",
    "wooden_building",
    "stone_building",
)
CALLS: dict[Call, str] = {"miss": "a miss", "normal": "a hit", "critical": "a Critical Hit"}


class Drill(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    seed: Annotated[int, Meta(ge=0, le=2**53)]
    trap: Text | None = None
    """A mistake that the shot should catch."""
    call: Call | None = None


class Marking(Struct, kw_only=True):
    right: bool
    verdict: str
    working: list[str]
    mistakes: list[str]
    trap: str | None
    """The mistake to try again."""


class Posed(Struct, kw_only=True):
    shot: str
    facts: list[str]
    dice: tuple[int, int]
    dr: int | None
    marking: Marking | None = None


def answer_drill(question: Drill) -> Posed:
    rng = Random(question.seed)
    # Some shots are left to chance, or the obvious answer would never be the right one.
    trap = read_name(question.trap, MISTAKES, "trap") if question.trap else rng.choice([*MISTAKES, "", ""])
    for posed, throw, truth, working in _shots(rng):
        if not trap or MISTAKES[trap].call(throw) != truth:
            if question.call:
                posed.marking = _marked(question.call, truth, throw, working, trap)
            return posed
    raise AssertionError


def _shots(rng: Random) -> Iterator[tuple[Posed, Throw, Call, list[str]]]:
    while True:
        gun, hexes, terrain = rng.choice(_GUNS), rng.choice(_RANGES), rng.choice(_TERRAIN)
        dice, dr = (rng.choice((1, 1, 2, 3, 4)), rng.choice((1, 1, 2, 3, 5))), rng.randint(1, 6)
        firer = Unit(gun=gun, nationality="german", acquisition=rng.choice((0, 0, 1, 2)))
        target = Unit(kind="infantry", terrain=terrain)
        answer = answer_shot(
            Shot(firer=firer, target=target, range=hexes, dice=Rolled(to_hit=dice, subsequent=dr))
        )
        to_hit, roll = answer.to_hit, answer.roll
        assert to_hit and roll and roll.why and roll.result in CALLS
        if 2 + to_hit.drm >= to_hit.modified_th:
            continue  # Players disagree where only a 2 hits, and an Improbable Hit is another rule.
        posed = Posed(
            shot=f"A German {gun} Gun fires HE at a squad in {terrain.replace('_', ' ')}, range {hexes}.",
            facts=[
                f"Basic TH# {to_hit.basic_th}",
                *map(_told, to_hit.modifications),
                *map(_told, to_hit.modifiers),
            ],
            dice=dice,
            dr=dr if sum(dice) == 2 else None,
        )
        working = [
            f"Modified TH# {to_hit.modified_th}: {_sum(to_hit.basic_th, to_hit.modifications)} (C4.5)",
            f"Final DR {roll.final_dr}: {_sum(sum(dice), to_hit.modifiers)} (C3.3)",
            f"Why: {roll.why.reason} ({roll.why.rule})",
        ]
        yield (
            posed,
            Throw(to_hit.basic_th, to_hit.modified_th, to_hit.drm, sum(dice), dr),
            roll.result,
            working,
        )


def _told(step: Modifier | Modification) -> str:
    return f"{step.value:+} {step.reason} ({step.rule})"


def _sum(start: int, steps: Sequence[Modifier | Modification]) -> str:
    return " ".join([str(start), *[f"{step.value:+}" for step in steps]]) if steps else "nothing changes it"


def _marked(call: Call, truth: Call, throw: Throw, working: list[str], trap: str) -> Marking:
    made = [name for name, mistake in MISTAKES.items() if call != truth and mistake.call(throw) == call]
    made.sort(key=lambda name: name != trap)
    return Marking(
        right=call == truth,
        verdict=f"It is {CALLS[truth]}.",
        working=working,
        mistakes=[MISTAKES[name].words for name in made],
        trap=made[0] if made else None,
    )
