"""A shot in one line that an opponent can check, with nothing in it that he may not know."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from boresight.charts.terms import AMMO_NAMES
from boresight.questions import plain
from boresight.questions.shots.effect_answer import Effect
from boresight.questions.shots.rolled import Roll
from boresight.questions.shots.shot import Shot, ShotAnswer
from boresight.questions.shots.struck import struck
from boresight.questions.shots.to_hit_answer import ToHit

_CONCEALED = "a concealed unit"
_BORE_SIGHTING = "C6.4"


class CopiedLine(Struct, frozen=True):
    text: str
    question: dict[str, Any] | None
    """The same shot without its secrets, for a link. None if a unit is concealed, or it needs the game."""


def line_of(question: Shot, answer: ShotAnswer, *, linked: bool) -> CopiedLine:
    if question.firer.concealed or question.target.concealed:
        return CopiedLine("; ".join(_with_a_unit_concealed(question, answer)), None)
    parts = [f"{answer.firer} at {answer.target}, range {answer.range}, {AMMO_NAMES[answer.ammo]}"]
    if answer.to_hit:
        parts += [_to_hit(answer.to_hit), *answer.to_hit.needs]
    met = struck(answer.effect, answer.roll)
    if answer.effect and not met:
        parts.append(_effect(answer.effect))
    if answer.roll and answer.roll.original_dr:
        parts.append(_rolled(answer.roll, met and met.words))
    return CopiedLine("; ".join(filter(None, parts)), _without_secrets(question, answer) if linked else None)


def _with_a_unit_concealed(question: Shot, answer: ShotAnswer) -> Iterator[str]:
    """Nothing that follows from what is under a "?", not even a default, but a shot's public totals."""
    firer = _CONCEALED if question.firer.concealed else answer.firer
    target = _CONCEALED if question.target.concealed else answer.target
    declared = [AMMO_NAMES[question.ammo]] if question.ammo else []
    declared += [f"{question.target_type.title()} Target Type"] if question.target_type else []
    yield ", ".join([f"{firer} at {target}", f"range {answer.range}", *declared])
    to_hit, roll = answer.to_hit, answer.roll
    if to_hit and not question.target.concealed:
        yield f"Modified TH# {to_hit.modified_th}, DRM {to_hit.drm:+}"
    elif to_hit and len(declared) == 2:
        yield f"Modified TH# {to_hit.modified_th}"
    if roll and roll.original_dr:
        yield f"rolled {roll.original_dr}" if question.target.concealed else _rolled(roll, None)


def _listed(steps: list[Any]) -> str:
    return ", ".join(f"{step.value:+} {step.reason} [{step.rule}]" for step in steps)


def _number(to_hit: ToHit) -> str:
    steps = f" (Basic {to_hit.basic_th}, {_listed(to_hit.modifications)})" if to_hit.modifications else ""
    return f"{to_hit.target_type.title()} Target Type, Modified TH# {to_hit.modified_th}{steps}"


def _to_hit(to_hit: ToHit) -> str:
    drm = f"DRM {to_hit.drm:+} ({_listed(to_hit.modifiers)})" if to_hit.modifiers else "no DRM"
    return f"{_number(to_hit)}; {drm}"


def _effect(effect: Effect) -> str:
    if effect.table == "ift":
        return f"IFT {effect.column} FP, DRM {effect.drm or 0:+}"
    facings = [
        f"hull {_or_none(step.hull.final_tk)} ({step.hull.facing}), "
        f"turret {_or_none(step.turret.final_tk)} ({step.turret.facing})"
        for step in effect.steps
    ]
    return f"Final TK# {' or '.join(facings)}" if facings else ""


def _or_none(number: int | None) -> str:
    return "none" if number is None else str(number)


def _rolled(roll: Roll, met: str | None) -> str:
    results = {"normal": "hit", "critical": "Critical Hit", "no_shot": "no shot", "miss": "miss"}
    parts = [
        results.get(roll.result or ""),
        roll.location,
        met or (roll.effect_dr and f"effects DR {roll.effect_dr}"),
        *[
            word.replace("_", " ")
            for word in dict.fromkeys((roll.effect, roll.outcome))
            if word and word != "none"
        ],
    ]
    return ": ".join(
        filter(None, (f"rolled {roll.original_dr}", ", ".join(str(part) for part in parts if part)))
    )


def _without_secrets(question: Shot, answer: ShotAnswer) -> dict[str, Any] | None:
    """The side record stays private, except for what this very shot makes use of."""
    if answer.others:
        return None
    modifiers = [
        *(answer.to_hit.modifiers if answer.to_hit else ()),
        *((answer.effect.modifiers or ()) if answer.effect else ()),
    ]
    claimed = any(modifier.rule.startswith(_BORE_SIGHTING) for modifier in modifiers)
    checked = question.dice and any((roll.purpose or "").endswith("_check") for roll in question.dice.more)
    firer = replace(question.firer, label=None, depleted=None, bore_sighted=claimed or None)
    target = replace(question.target, label=None, depleted=None, bore_sighted=None, low_ammo=None)
    if not checked:
        target = replace(target, leadership=None)
    # With `depleted` gone the default might differ, so the link declares what was fired.
    ammo = answer.ammo if question.firer.depleted else question.ammo
    return plain(replace(question, firer=firer, target=target, ammo=ammo, dice=None))
