"""From a unit as the question spells it to a unit as the rules see it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, TypeVar

from msgspec.structs import replace

from boresight.charts.terms import Kind
from boresight.charts.terrain import TERRAIN, TerrainName
from boresight.core.dates import Date
from boresight.core.errors import InvalidError
from boresight.model import combatant as engine
from boresight.model.combatant import Aim, Cover, Crew, Hull, Move, Movement, Weapon
from boresight.model.counter import Counter
from boresight.model.guns import parse_gun
from boresight.model.unit import Unit
from boresight.model.unit_checks import check_fields
from boresight.rules.units.weapons import build_weapon

T = TypeVar("T")

_NO_EMPLACEMENT = frozenset({"bridge", "runway", "rooftop"})


def _first(given: T | None, otherwise: T) -> T:
    return otherwise if given is None else given


@lru_cache(maxsize=4096)
def assemble(
    spec: Unit, counter: Counter | None, field: str, date: Date | None, firing: bool, level: int
) -> engine.Combatant:
    kind = kind_of(spec, counter, field, firing=firing)
    check_fields(spec, kind, field)
    weapon = None if kind == "infantry" else build_weapon(spec, counter, kind, field, date)
    seen_as: Literal["infantry", "gun", "vehicle"] = "vehicle" if kind == "vehicle" else "gun"
    if kind in ("infantry", "latw", "mg") or (weapon and weapon.support_weapon):
        seen_as = "infantry"
    hull = _hull(spec, counter, weapon) if kind == "vehicle" else None
    crew = _crew(spec, seen_as, weapon, hull)
    if spec.moves is None and not (hull or crew.passenger) and (spec.mp_in_los or spec.mp_in_location):
        # It has spent MF, so it is moving.
        how: Move = "entered_hex" if spec.mounted == "motorcycle" else "non_assault"
        unit = assemble(replace(spec, moves=(how,)), counter, field, date, firing, level)
        line = f"{_who(field)} is moving, and not by Assault Movement (A4.6)"
        return replace(unit, assumed=(*unit.assumed, line))
    cover = _cover(spec, counter, seen_as, weapon, crew, level)
    return engine.Combatant(
        field=field,
        name=counter.name if counter else None,
        kind=seen_as,
        nationality=spec.nationality or (counter.nationality if counter else None),
        origin=spec.origin or (counter.origin or counter.nationality if counter else None),
        color=spec.color,
        weapon=weapon,
        crew=crew,
        aim=_aim(spec),
        cover=cover,
        hull=hull,
        movement=Movement(
            moves=frozenset(spec.moves or ()),
            motion=spec.motion or "stopped",
            mp_in_los=spec.mp_in_los,
            mp_in_location=spec.mp_in_location,
        ),
        friendly=bool(spec.friendly),
        in_los=_first(spec.in_los, True),
        out_of_service=bool(counter and date and _out_of_service(counter, date)),
        note=counter.note if counter else None,
        noted=counter.noted if counter else (),
        assumed=tuple(_assumed(spec, counter, field, seen_as, cover, hull)),
    )


def kind_of(spec: Unit, counter: Counter | None, field: str, *, firing: bool) -> Kind:
    if spec.kind:
        return spec.kind
    if counter:
        return counter.kind
    if spec.armor:
        return "vehicle"
    if spec.gun:
        family = parse_gun(spec.gun, f"{field}.gun").family
        return "gun" if family == "gun" else "mg" if family == "mg" else "latw"
    if firing:
        return "gun"
    raise InvalidError(
        "say what it is: give a kind (infantry, gun or vehicle) or a unit", field=f"{field}.kind"
    )


def _hull(spec: Unit, counter: Counter | None, weapon: Weapon | None) -> Hull:
    armor = spec.armor or (counter.armor if counter else None)
    armor = armor if armor and armor.factors() else None
    mount = spec.mount or (counter.main.mount if counter and counter.main else None)
    return Hull(
        armor=armor,
        turret_facing=spec.turret_facing or spec.facing or "front",
        open_topped=armor is not None and _first(spec.open_topped, bool(counter and counter.open_topped)),
        mount=mount,
        schuerzen=bool(spec.schuerzen),
        cs=_first(spec.cs, counter.cs if counter else None),
        red_cs=_first(spec.red_cs, bool(counter and counter.red_cs)),
        immobilized=bool(spec.immobilized),
    )


def _crew(spec: Unit, seen_as: str, weapon: Weapon | None, hull: Hull | None) -> Crew:
    closed = bool(hull and hull.closed_topped)
    needs_crew = seen_as == "gun" or bool(
        weapon and (weapon.role == "rcl" or weapon.gun.name == "MOL-Projector")
    )
    # A21.13, C12.21, C13.51: SMC may serve a SW, or a mortar of up to 82mm, as well as a crew does.
    handy = weapon and (weapon.support_weapon or (weapon.role == "mortar" and weapon.gun.caliber <= 82))
    unqualified = ("squad", "half_squad") if handy else ("squad", "half_squad", "smc")
    # A7.9: Finns do not Cower, nor do the better British.
    steady = spec.nationality == "finnish" or (spec.nationality == "british" and not spec.inexperienced)
    return Crew(
        strength=spec.strength or ("crew" if needs_crew or hull else "squad"),
        morale=spec.morale,
        broken_morale=spec.broken_morale,
        leadership=spec.leadership,
        broken=bool(spec.broken),
        pinned=bool(spec.pinned),
        # A7.82: a pin buttons up a closed-topped AFV. An AAMG cannot be fired that way (D1.83).
        buttoned_up=_first(spec.buttoned_up, closed and not (weapon and weapon.gun.name == "AAMG"))
        or (closed and bool(spec.pinned)),
        captured=bool(spec.captured),
        non_qualified=_first(spec.non_qualified, needs_crew and spec.strength in unqualified),  # C2.1
        inexperienced=bool(spec.inexperienced),
        cx=bool(spec.cx),
        encircled=bool(spec.encircled),
        stunned=bool(spec.stunned),
        overstacked=spec.overstacked or 0,
        area_fire=spec.area_fire or 0,
        cowers=_first(spec.cowers, not steady),
        passenger=bool(spec.passenger),
        mounted=spec.mounted,
    )


def _aim(spec: Unit) -> Aim:
    return Aim(
        hexspines=spec.hexspines or 0,
        turned=spec.turned or "turret",
        turret_hexspines=spec.turret_hexspines or 0,
        bypass_side=bool(spec.bypass_side),
        acquisition=spec.acquisition or 0,
        bore_sighted=bool(spec.bore_sighted),
        stabilized=bool(spec.stabilized),
        spotted=bool(spec.spotted),
        desperation=bool(spec.desperation),
    )


def _terrain(spec: Unit) -> tuple[TerrainName, ...]:
    names = (spec.terrain,) if isinstance(spec.terrain, str) else spec.terrain or ("open_ground",)
    if "rooftop" in names:
        # B23.81: a rooftop has nothing of the building under it.
        names = tuple(name for name in names if "building" not in TERRAIN[name].tags)
    return tuple(dict.fromkeys(names))


def _cover(
    spec: Unit, counter: Counter | None, seen_as: str, weapon: Weapon | None, crew: Crew, level: int
) -> Cover:
    terrain = _terrain(spec)
    tags = frozenset().union(*[TERRAIN[name].tags for name in terrain])
    level, moves = _first(spec.level, level), spec.moves or ()
    # C11.2, C11.3: who can be Emplaced at all.
    can_dig_in = seen_as == "gun" and crew.strength != "squad" and "hazardous" not in moves
    can_dig_in = can_dig_in and _NO_EMPLACEMENT.isdisjoint(terrain) and not (weapon and weapon.role == "rcl")
    shielded = (
        counter.gunshield if counter else spec.kind != "mortar" and spec.gun_type in (None, "at", "inf")
    )
    return Cover(
        terrain=terrain,
        tags=tags,
        tem=spec.tem,
        level=level,
        upstairs=_first(spec.upstairs, seen_as == "infantry" and level > 0 and "building" in tags),
        levels_overhead=spec.levels_overhead or 0,
        concealed=bool(spec.concealed),
        hull_down=spec.hull_down,
        in_bypass=_first(spec.in_bypass, bool(spec.bypass_side) or ("bypass" in moves and "close" in tags)),
        emplaced=can_dig_in and _first(spec.emplaced, True),
        gunshield=seen_as == "gun" and _first(spec.gunshield, shielded),
        size=_first(spec.size, counter.size if counter else None),
        facing=spec.facing or "front",
    )


def _out_of_service(counter: Counter, date: Date) -> bool:
    early = counter.first is not None and (date.year, date.month or 12) < counter.first
    return early or (counter.last is not None and (date.year, date.month or 1) > counter.last)


def _who(field: str) -> str:
    return f"the {field}" if field in ("target", "firer") else field


def _assumed(
    spec: Unit, counter: Counter | None, field: str, seen_as: str, cover: Cover, hull: Hull | None
) -> Iterator[str]:
    who = _who(field)
    if hull and hull.armor and spec.facing is None:
        yield f"{who} shows its front"
    if hull and not hull.armor and not counter:
        yield f"{who} is unarmored, as no armor was given"
    if cover.in_bypass and spec.in_bypass is None:
        yield f"{who} is still in Bypass, so the obstacle gives it no TEM (D2.38)"
    if cover.upstairs and spec.upstairs is None:
        yield f"{who} is on an upper floor, rather than in a building on a hill"
    if cover.emplaced and spec.emplaced is None:
        yield f"{who} is Emplaced (C11.2)"
    if seen_as == "gun" and cover.gunshield and None in (spec.facing, spec.gunshield or counter):
        yield f"{who} has a gunshield, and the firer is within its CA (C11.5)"
    if hull and spec.hull_down is None and "wall" in cover.tags and "close" in cover.tags:
        yield f"{who} chooses to be hull down behind the wall (B9.36)"
