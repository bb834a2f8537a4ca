"""The fields that describe a shot, and the situation that they build."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from boresight.board.hexes import Arc, Hex, distance, parse_arc, parse_hex
from boresight.charts.terms import Ammo, Phase, TargetType
from boresight.core import limits
from boresight.core.dates import Date, parse_date
from boresight.core.errors import BoresightError, IllegalError, InvalidError
from boresight.model import combatant as engine
from boresight.model import situation as rules
from boresight.model.counter import DiceNumber, Hexes, Text
from boresight.model.numbers import Modifier
from boresight.model.unit import Unit
from boresight.questions.named_units import build_unit, counter_of
from boresight.rules.aiming import gun_facing, target_facing
from boresight.rules.units.assembly import kind_of

DrmValue = Annotated[int, Meta(ge=-limits.DRM, le=limits.DRM)]
Others = Annotated[tuple[Unit, ...], Meta(max_length=limits.OTHERS)]
Hindrance = Annotated[int, Meta(ge=0, le=limits.DRM)]


class ExtraDRM(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A To Hit DRM that Boresight cannot work out, such as one from a scenario rule."""

    value: DrmValue
    reason: Text = "as given"
    based_on: Literal["firer", "target"] = "target"


Extras = DrmValue | Annotated[tuple[ExtraDRM, ...], Meta(max_length=limits.LIST)]


class Rulings(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Where good players disagree; see docs/rules.md."""

    infantry_lowest_roll: Literal["half", "one"] = "half"


class ShotFields(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    firer: Unit
    target: Unit
    others: Others = ()
    range: Hexes | None = None
    phase: Phase | None = None
    date: Text | None = None
    target_type: TargetType | None = None
    ammo: Ammo | None = None
    hindrance: Hindrance = 0
    drm: Extras = 0
    intensive_fire: bool = False
    opportunity_fire: bool = False
    deliberate_immobilization: bool = False
    underbelly: bool = False
    overrun_prevention: bool = False
    along_hexside: bool = False
    rulings: Rulings = Rulings()
    san: DiceNumber | None = None
    goal: rules.Goal = "kill"


def build_shot(question: ShotFields) -> rules.Situation:
    date = parse_date(question.date) if question.date is not None else None
    firer, target, others, hexes = question.firer, question.target, question.others, question.range
    if firer.hex or target.hex or firer.ca or target.ca or firer.tca or target.tca or others:
        firer, (target, *rest), hexes = placed(firer, (target, *others), hexes, date)
        others = tuple(rest)
    if hexes is None:
        raise InvalidError("give the range in hexes, or a hex for both units", field="range")
    shooter, stack = build_unit(firer, "firer", date, firing=True), build_stack(target, others, date)
    firer_drm, target_drm = extra_modifiers(question.drm)
    return rules.Situation(
        firer=shooter,
        weapon=weapon_of(shooter),
        target=stack[0],
        others=stack[1:],
        range=hexes,
        phase=question.phase or ("advancing" if question.opportunity_fire else "prep"),
        date=date,
        target_type=question.target_type,
        ammo=question.ammo,
        hindrance=question.hindrance,
        firer_drm=firer_drm,
        target_drm=target_drm,
        intensive_fire=question.intensive_fire,
        opportunity_fire=question.opportunity_fire,
        deliberate_immobilization=question.deliberate_immobilization,
        underbelly=question.underbelly,
        overrun_prevention=question.overrun_prevention,
        along_hexside=question.along_hexside,
        lowest_roll_needs_one=question.rulings.infantry_lowest_roll == "one",
        san=question.san,
        goal=question.goal,
    )


def build_stack(target: Unit, others: tuple[Unit, ...], date: Date | None) -> tuple[engine.Combatant, ...]:
    first = build_unit(target, "target", date)
    if not others:
        return (first,)
    level = first.cover.level
    return (
        first,
        *[build_unit(each, f"others.{index}", date, level=level) for index, each in enumerate(others)],
    )


def weapon_of(firer: engine.Combatant) -> engine.Weapon:
    if firer.weapon:
        return firer.weapon
    if firer.name:
        raise IllegalError(f"the {firer.name} has no MA that fires as ordnance", rule="C.2")
    raise InvalidError("give the firer a gun, such as 75L, or a unit's name", field=f"{firer.field}.gun")


def renamed(error: BoresightError, **units: engine.Combatant) -> BoresightError:
    """The rules speak of a firer and a target; other questions have other names for them."""
    side, dot, rest = (error.field or "").partition(".")
    if side in units:
        error.field = f"{units[side].field}{dot}{rest}"
    return error


def extra_modifiers(drm: int | tuple[ExtraDRM, ...]) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...]]:
    """The firer-based ones, and the target-based."""
    if not drm:
        return (), ()
    extras = (ExtraDRM(drm),) if isinstance(drm, int) else drm
    firer, target = [
        tuple(
            [
                Modifier("SSR", extra.reason, extra.value)
                for extra in extras
                if extra.based_on == side and extra.value
            ]
        )
        for side in ("firer", "target")
    ]
    return firer, target


def placed(
    firer: Unit,
    stack: tuple[Unit, ...],
    hexes: int | None,
    date: Date | None,
    names: tuple[str, str] = ("firer", "target"),
) -> tuple[Unit, tuple[Unit, ...], int | None]:
    """Work out range, hexspines and facings from hexes and Covered Arcs."""
    fields = (names[1], *[f"others.{index}" for index in range(len(stack) - 1)])
    if firer.hex is None or stack[0].hex is None:
        for unit, field in ((firer, names[0]), *zip(stack, fields, strict=True)):
            if unit.hex or unit.ca or unit.tca:
                missing = names[0] if firer.hex is None else names[1]
                raise InvalidError(
                    f"{field} is placed on the map, so both units need a hex", field=f"{missing}.hex"
                )
        return firer, stack, hexes
    origin, aim = parse_hex(firer.hex, f"{names[0]}.hex"), parse_hex(stack[0].hex, f"{names[1]}.hex")
    measured = distance(origin, aim)
    if hexes not in (None, measured):
        raise InvalidError(f"{origin} to {aim} is range {measured}, not {hexes}", field="range")
    faced = tuple(_faced(unit, field, aim, origin, date) for unit, field in zip(stack, fields, strict=True))
    return _turned(firer, names[0], origin, aim), faced, measured


def _arcs(unit: Unit, field: str, at: Hex) -> tuple[Arc | None, Arc | None]:
    hull = parse_arc(unit.ca, at, f"{field}.ca") if unit.ca else None
    return hull, parse_arc(unit.tca, at, f"{field}.tca") if unit.tca else hull


def _with(unit: Unit, field: str, **found: Any) -> Unit:
    for name, value in found.items():
        if getattr(unit, name) not in (None, value):
            raise InvalidError(
                f"the hexes and CA make this {value}, not {getattr(unit, name)}", field=f"{field}.{name}"
            )
    return replace(unit, **found)


def _turned(firer: Unit, field: str, origin: Hex, aim: Hex) -> Unit:
    hull, turret = _arcs(firer, field, origin)
    if turret is None or origin[:2] == aim[:2]:
        return firer
    if firer.turned != "hull" or hull is None:
        return _with(firer, field, hexspines=abs(turret.turn_to(aim)))
    # D3.51: the turret goes round with the hull, and turns further only if it must.
    pivot = hull.turn_to(aim)
    further = abs(turret.turned(pivot).turn_to(aim))
    if not pivot:
        return _with(replace(firer, turned=None), field, hexspines=further)
    return _with(firer, field, hexspines=abs(pivot), turret_hexspines=further)


def _faced(unit: Unit, field: str, at: Hex, firer: Hex, date: Date | None) -> Unit:
    if unit.hex and distance(parse_hex(unit.hex, f"{field}.hex"), at):
        raise InvalidError(f"further units must be in the target's hex, {at}", field=f"{field}.hex")
    hull, turret = _arcs(unit, field, at)
    if turret is None or at[:2] == firer[:2]:
        return unit
    if kind_of(unit, counter_of(unit, field, date), field, firing=False) != "vehicle":
        return _with(unit, field, facing=gun_facing(turret, firer))
    if unit.in_bypass or ("bypass" in (unit.moves or ()) and unit.in_bypass is None):
        if unit.facing is None:
            raise InvalidError(
                "a vehicle in Bypass has facings of its own (D2.32); give it", field=f"{field}.facing"
            )
        return unit
    unit = _with(unit, field, turret_facing=target_facing(turret, firer))
    return _with(unit, field, facing=target_facing(hull, firer)) if hull else unit
