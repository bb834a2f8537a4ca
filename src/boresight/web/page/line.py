"""A shot in one line that an opponent can check, with nothing in it that he may not know."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from boresight.charts.terms import AMMO_NAMES
from boresight.questions import plain
from boresight.questions.shots.effect_answer import Effect
from boresight.questions.shots.rolled import Roll
from boresight.questions.shots.shot import Shot, ShotAnswer
from boresight.questions.shots.to_hit_answer import ToHit

_CONCEALED = "a concealed unit"
# Target Size, and TEM (which includes Emplacement), would tell what is under the "?".
_TELLING_RULES = ("C6.7", "C6.8")
_BORE_SIGHTING = "C6.4"


class CopiedLine(Struct, frozen=True):
    text: str
    question: dict[str, Any] | None
    """The same shot without its secrets, for a link. None while either unit is concealed."""


def line_of(question: Shot, answer: ShotAnswer) -> CopiedLine:
    hidden_firer, hidden_target = bool(question.firer.concealed), bool(question.target.concealed)
    firer, target = (
        _CONCEALED if hidden_firer else answer.firer,
        _CONCEALED if hidden_target else answer.target,
    )
    parts = [f"{firer} at {target}, range {answer.range}, {AMMO_NAMES[answer.ammo]}"]
    if answer.to_hit and hidden_target:
        parts.append(_partial_to_hit(answer.to_hit))
    elif answer.to_hit:
        parts += [_to_hit(answer.to_hit), *answer.to_hit.needs[: 2 if hidden_firer else None]]
    in_view = not (hidden_firer or hidden_target)
    if answer.effect and in_view:
        parts.append(_effect(answer.effect))
    if answer.roll and answer.roll.original_dr:
        parts.append(f"rolled {answer.roll.original_dr}" if hidden_target else _rolled(answer.roll))
    return CopiedLine("; ".join(filter(None, parts)), _without_secrets(question, answer) if in_view else None)


def _listed(steps: list[Any]) -> str:
    return ", ".join(f"{step.value:+} {step.reason} [{step.rule}]" for step in steps)


def _number(to_hit: ToHit) -> str:
    steps = f" (Basic {to_hit.basic_th}, {_listed(to_hit.modifications)})" if to_hit.modifications else ""
    return f"{to_hit.target_type.title()} Target Type, Modified TH# {to_hit.modified_th}{steps}"


def _to_hit(to_hit: ToHit) -> str:
    drm = f"DRM {to_hit.drm:+} ({_listed(to_hit.modifiers)})" if to_hit.modifiers else "no DRM"
    return f"{_number(to_hit)}; {drm}"


def _partial_to_hit(to_hit: ToHit) -> str:
    known = [modifier for modifier in to_hit.modifiers if modifier.rule not in _TELLING_RULES]
    return f"{_number(to_hit)}; DRM before any Target Size and TEM: {_listed(known) or 'none'}"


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


def _rolled(roll: Roll) -> str:
    results = {"normal": "hit", "critical": "Critical Hit", "no_shot": "no shot", "miss": "miss"}
    parts = [
        results.get(roll.result or ""),
        roll.location,
        roll.effect_dr and f"effects DR {roll.effect_dr}",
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
    if question.others:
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
