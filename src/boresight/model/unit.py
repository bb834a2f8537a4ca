"""A unit as the question spells it: flat, and with every field optional."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from boresight.charts.terms import Ammo, Aspect, Color, Facing, GunType, Kind, Mount, Nationality, Strength
from boresight.charts.terrain import TerrainName
from boresight.core import limits
from boresight.model.combatant import Motion, Move
from boresight.model.counter import (
    Armor,
    Counter,
    DiceNumber,
    Firepower,
    Hexes,
    Rof,
    Size,
    Text,
    ToKillNumber,
    ToKillRolls,
)

Hexspines = Annotated[int, Meta(ge=0, le=3)]
Morale = Annotated[int, Meta(ge=1, le=12)]
Count = Annotated[int, Meta(ge=0, le=10)]
MovementPoints = Annotated[float, Meta(ge=0, le=60)]


class Depletion(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """Depletion Numbers, as printed."""

    ap: DiceNumber | None = None
    he: DiceNumber | None = None
    heat: DiceNumber | None = None
    apcr: DiceNumber | None = None
    apds: DiceNumber | None = None
    smoke: DiceNumber | None = None
    wp: DiceNumber | None = None
    canister: DiceNumber | None = None


class Unit(
    Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True, cache_hash=True
):
    """A firer or a target. A field given beside `unit` overrides the catalogue. See docs/questions.md."""

    # What it is
    unit: Text | None = None
    counter: Counter | None = None
    kind: Kind | None = None
    label: Text | None = None
    nationality: Nationality | None = None
    origin: Nationality | None = None

    # Its weapon
    gun: Text | None = None
    weapon: Literal["main", "secondary"] | None = None
    gun_type: GunType | None = None
    color: Color | None = None
    mount: Mount | None = None
    rof: Rof | None = None
    ife: Firepower | None = None
    firepower: Firepower | None = None
    breakdown: DiceNumber | None = None
    circled_breakdown: bool | None = None
    low_ammo: bool | None = None
    no_ap: bool | None = None
    no_he: bool | None = None
    no_intensive_fire: bool | None = None
    rfnm: bool | None = None
    min_range: Hexes | None = None
    max_range: Hexes | None = None
    tk_rolls: ToKillRolls | None = None
    ap_tk: ToKillNumber | None = None
    depletion: Depletion | None = None
    depleted: Annotated[tuple[Ammo, ...], Meta(max_length=limits.LIST)] | None = None
    elite: bool | None = None

    # How it aims
    hexspines: Hexspines | None = None
    turned: Aspect | None = None
    turret_hexspines: Hexspines | None = None
    bypass_side: bool | None = None
    acquisition: Annotated[int, Meta(ge=0, le=2)] | None = None
    bore_sighted: bool | None = None
    stabilized: bool | None = None
    spotted: bool | None = None
    desperation: bool | None = None

    # Its men
    strength: Strength | None = None
    morale: Morale | None = None
    broken_morale: Morale | None = None
    leadership: Annotated[int, Meta(ge=-5, le=5)] | None = None
    broken: bool | None = None
    pinned: bool | None = None
    buttoned_up: bool | None = None
    captured: bool | None = None
    non_qualified: bool | None = None
    inexperienced: bool | None = None
    cx: bool | None = None
    encircled: bool | None = None
    stunned: bool | None = None
    overstacked: Count | None = None
    area_fire: Count | None = None
    cowers: bool | None = None
    passenger: bool | None = None
    mounted: Literal["cavalry", "motorcycle"] | None = None

    # Its cover
    terrain: TerrainName | Annotated[tuple[TerrainName, ...], Meta(max_length=limits.LIST)] | None = None
    tem: Annotated[int, Meta(ge=-limits.DRM, le=limits.DRM)] | None = None
    level: Annotated[int, Meta(ge=-20, le=20)] | None = None
    upstairs: bool | None = None
    levels_overhead: Count | None = None
    concealed: bool | None = None
    hull_down: bool | None = None
    in_bypass: bool | None = None
    emplaced: bool | None = None
    gunshield: bool | None = None
    size: Size | None = None

    # Its armor
    armor: Armor | None = None
    facing: Facing | None = None
    turret_facing: Facing | None = None
    open_topped: bool | None = None
    schuerzen: bool | None = None
    cs: Annotated[int, Meta(ge=0, le=12)] | None = None
    red_cs: bool | None = None
    immobilized: bool | None = None

    # Its movement and place
    moves: Annotated[tuple[Move, ...], Meta(max_length=limits.LIST)] | None = None
    motion: Motion | None = None
    mp_in_los: MovementPoints | None = None
    mp_in_location: MovementPoints | None = None
    hex: Text | None = None
    ca: Text | None = None
    tca: Text | None = None
    friendly: bool | None = None
    in_los: bool | None = None
