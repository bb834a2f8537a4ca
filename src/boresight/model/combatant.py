"""A unit as the rules see it, split by concern."""

from typing import Literal

from boresight.charts.terms import Ammo, Aspect, Color, Facing, GunType, Mount, Nationality, Strength
from boresight.charts.terrain import TerrainName
from boresight.core.values import Value
from boresight.model.counter import Armor, Noted
from boresight.model.guns import Gun

# `latw` is a weapon with a To Hit Table of its own, so not an ATR.
Role = Literal["gun", "mortar", "rcl", "mg", "atr", "latw"]
VehicleMove = Literal[
    "entered_hex", "bypass", "began_in_motion", "started", "changed_vca", "loaded", "unloaded", "bog_removal"
]
FootMove = Literal["assault", "non_assault", "dash", "hazardous", "fording"]
Move = Literal[VehicleMove, FootMove]
Motion = Literal["stopped", "non_stopped", "motion"]


class Load(Value, frozen=True):
    """One kind of ammunition that a weapon carries."""

    ammo: Ammo
    depletion: int | None = None
    needs_date: bool = False
    restriction: str | None = None


class Weapon(Value, frozen=True, kw_only=True, cache_hash=True):
    gun: Gun
    role: Role
    loads: tuple[Load, ...]
    at_hand: frozenset[Ammo]
    """What a weapon that is not from the catalogue is taken to have, if the player declares it."""
    support_weapon: bool
    secondary: bool
    mount: Mount | None
    gun_type: GunType | None
    anti_aircraft: bool
    rof: int
    breakdown: int | None
    x_number: int | None
    circled_breakdown: bool
    low_ammo: bool
    no_intensive_fire: bool
    rfnm: bool
    min_range: int
    max_range: int | None
    firepower: int | None
    """Its FP straight on the IFT: an IFE, or an MG's."""
    tk_rolls: int
    ap_tk: int | None

    @property
    def is_panzerfaust(self) -> bool:
        return self.gun.name in ("PF", "PFk")

    def load(self, ammo: Ammo) -> Load | None:
        for load in self.loads:
            if load.ammo == ammo:
                return load
        return Load(ammo) if ammo in self.at_hand else None


class Crew(Value, frozen=True, kw_only=True, cache_hash=True):
    """The men: Infantry, or those who man a Gun or vehicle."""

    strength: Strength
    morale: int | None
    broken_morale: int | None
    leadership: int | None
    broken: bool
    pinned: bool
    buttoned_up: bool
    captured: bool
    non_qualified: bool
    inexperienced: bool
    cx: bool
    encircled: bool
    stunned: bool
    overstacked: int
    area_fire: int
    cowers: bool
    passenger: bool
    mounted: Literal["cavalry", "motorcycle"] | None


class Aim(Value, frozen=True, kw_only=True, cache_hash=True):
    """How the firer brings its weapon to bear."""

    hexspines: int
    turned: Aspect
    turret_hexspines: int
    bypass_side: bool
    acquisition: int
    bore_sighted: bool
    stabilized: bool
    spotted: bool
    desperation: bool


class Cover(Value, frozen=True, kw_only=True, cache_hash=True):
    terrain: tuple[TerrainName, ...]
    tags: frozenset[str]
    tem: int | None
    level: int
    upstairs: bool
    levels_overhead: int
    concealed: bool
    hull_down: bool | None
    """None leaves it to the terrain."""
    in_bypass: bool
    emplaced: bool
    gunshield: bool
    size: int | None
    """None where the player has not said, which is average to the dice."""
    facing: Facing

    @property
    def in_marsh(self) -> bool:
        """A bridge keeps a unit out of it (B16.31)."""
        return "marsh" in self.terrain and "bridge" not in self.terrain


class Hull(Value, frozen=True, kw_only=True, cache_hash=True):
    """A vehicle's body. No `armor` is an unarmored vehicle."""

    armor: Armor | None
    turret_facing: Facing
    open_topped: bool
    mount: Mount | None
    """The MA's, which says what kind of turret it has."""
    schuerzen: bool
    cs: int | None
    red_cs: bool
    immobilized: bool

    @property
    def closed_topped(self) -> bool:
        return self.armor is not None and not self.open_topped


class Movement(Value, frozen=True, kw_only=True, cache_hash=True):
    moves: frozenset[Move]
    motion: Motion
    mp_in_los: float | None
    mp_in_location: float | None


class Combatant(Value, frozen=True, kw_only=True, cache_hash=True):
    field: str
    """Where the question has it, such as `target`, for messages."""
    name: str | None
    kind: Literal["infantry", "gun", "vehicle"]
    """What it is to a shot at it: a SW is the Infantry that carries it."""
    nationality: Nationality | None
    origin: Nationality | None
    color: Color | None
    weapon: Weapon | None
    crew: Crew
    aim: Aim
    cover: Cover
    hull: Hull | None
    movement: Movement
    friendly: bool
    in_los: bool
    out_of_service: bool
    note: str | None
    noted: tuple[Noted, ...]
    assumed: tuple[str, ...]
    """Defaults taken for it, which matter when it is fired at."""

    @property
    def armor(self) -> Armor | None:
        return self.hull.armor if self.hull else None

    @property
    def closed_topped(self) -> bool:
        return self.hull is not None and self.hull.closed_topped

    @property
    def pivots(self) -> bool:
        """Whether this vehicle changes its VCA to fire."""
        fixed = self.weapon is not None and self.weapon.mount == "NT"
        return bool(self.hull and self.aim.hexspines) and (self.aim.turned == "hull" or fixed)
