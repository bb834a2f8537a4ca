"""The controls that the page draws for a situation."""

from functools import reduce
from typing import Any

from msgspec import Struct

from boresight.web.page.choices import Choices
from boresight.web.page.declared_fields import GROUPS
from boresight.web.page.facts import Facts
from boresight.web.page.fields import Field, Style


class Control(Struct, frozen=True, omit_defaults=True):
    path: str
    label: str
    style: Style
    choices: Choices = ()
    hint: str = ""
    group: str = "common"
    assumed: bool = False
    """Whether a switch is on until the player says otherwise."""


def controls(facts: Facts, question: dict[str, Any], wanted: str | None = None) -> list[Control]:
    """Those that can matter. One that holds a value is never hidden, nor one that the engine `wanted`."""
    found = []
    for group, fields in GROUPS.items():
        for field in fields:
            matters = field.when(facts)
            if matters or field.path == wanted or _given(question, field.path):
                common = matters and field.common(facts)
                found.append(_control(field, facts, "common" if common else _heading(field, group)))
    return found


def _heading(field: Field, group: str) -> str:
    side = field.path.partition(".")[0]
    return side if side in GROUPS else group


def _given(question: dict[str, Any], path: str) -> bool:
    return reduce(_step, path.split("."), question) is not None


def _step(part: Any, name: str) -> Any:
    return part.get(name) if isinstance(part, dict) else None


def _control(field: Field, facts: Facts, group: str) -> Control:
    choices = field.choices(facts) if callable(field.choices) else field.choices
    assumed = field.style == "switch" and _assumed(field.path, facts)
    return Control(field.path, field.label, field.style, choices, field.hint, group, assumed)


def _assumed(path: str, facts: Facts) -> bool:
    side, _, name = path.partition(".")
    unit = facts.firer.unit if side == "firer" else facts.target.unit
    return unit is not None and any(
        getattr(part, name, None) is True for part in (unit.crew, unit.cover, unit.facts)
    )
