"""Where Acquired counters and Bore Sighting lie, and when they follow, transfer or are lost (C6.4-C6.58)."""

from collections.abc import Collection

from msgspec.structs import replace

from boresight.board.hexes import same_hex
from boresight.core.errors import InvalidError
from boresight.model.actions import Fire
from boresight.model.combatant import Weapon
from boresight.model.game import Acquisition, Piece, WeaponStatus
from boresight.model.situation import SMOKE, Declaration, Situation
from boresight.rules.to_hit.acquisition import acquisition_earned


def held_on(status: WeaponStatus, weapon: Weapon, target: Piece, action: Fire) -> int:
    """This weapon's Acquisition for a shot at this unit: on it, or on where it is (C6.51, C6.52)."""
    acquired = status.acquired
    if acquired is None or (acquired.followed and _lost_sight(status, action)):
        return 0
    if acquired.on == target.id:
        return acquired.level
    if not same_hex(acquired.hex, target.unit.facts.hex):
        return 0
    whole_hex = (
        acquired.area or action.target_type == "area" or weapon.role == "mortar" or action.ammo in SMOKE
    )
    return acquired.level if whole_hex or acquired.elevation == target.unit.cover.level else 0


def _lost_sight(status: WeaponStatus, action: Fire) -> bool:
    """C6.15: to say how long the mover has been in LOS is to say that it was out of it before that."""
    if action.mp_in_los is None:
        return False
    watch = status.watch
    return watch is None or watch.on != action.target or watch.seen is None or action.mp_in_los < watch.seen


def is_bore_sighted(status: WeaponStatus, target: Piece) -> bool:
    place = status.bore_sighted_on
    if place is None:
        return False
    try:
        return place == target.id or same_hex(place, target.unit.facts.hex)
    except InvalidError:
        return False  # It is the id of another unit, which has no hex.


def counter_placed(shot: Situation, declared: Declaration, aimed_at: Piece) -> Acquisition | None:
    """The counter that this shot leaves, if its target is Known or becomes so."""
    level = acquisition_earned(shot, declared)
    if not level:
        return None
    area, hex_name = declared.target_type == "area", aimed_at.unit.facts.hex
    on = None if area and hex_name else aimed_at.id
    return Acquisition(level=level, on=on, hex=hex_name, elevation=aimed_at.unit.cover.level, area=area)


def after_own_move(status: WeaponStatus, *, stabilized: bool) -> WeaponStatus:
    """A weapon that leaves its Location loses both, but for a Stabilized Gun's Acquisition (C6.43, C6.55)."""
    kept = replace(status.acquired, followed=True) if stabilized and status.acquired else None
    return replace(status, acquired=kept, bore_sighted_on=None)


def taken_up(status: WeaponStatus, enemy: Piece, gone: Collection[str]) -> WeaponStatus:
    """C6.51: a half-inch counter whose own target is `gone` passes to a Known enemy in its Location."""
    acquired, unit = status.acquired, enemy.unit
    if acquired is None or acquired.area or unit.facts.concealed or (acquired.on and acquired.on not in gone):
        return status
    there = same_hex(acquired.hex, unit.facts.hex) and acquired.elevation == unit.cover.level
    return replace(status, acquired=replace(acquired, on=enemy.id)) if there else status


def after_enemy_move(status: WeaponStatus, mover: Piece) -> WeaponStatus:
    """A half-inch counter goes with its target (C6.51). Area Acquisition and Bore Sighting stay behind."""
    if status.bore_sighted_on == mover.id:
        status = replace(status, bore_sighted_on=None)
    if status.acquired is None or status.acquired.on != mover.id:
        return status
    if status.acquired.area:
        return replace(status, acquired=replace(status.acquired, on=None) if status.acquired.hex else None)
    where = mover.unit
    return replace(
        status,
        acquired=replace(status.acquired, hex=where.facts.hex, elevation=where.cover.level, followed=True),
    )


def in_good_order(piece: Piece) -> bool:
    facts = piece.unit.facts
    return not (piece.status.fate or facts.broken or facts.shocked or facts.stun_counter or facts.abandoned)


def settled(piece: Piece) -> Piece:
    """The piece without the Acquisition that its men's state or a breakdown has cost it (C6.5)."""
    for name, status in piece.weapons():
        if status.acquired and not (in_good_order(piece) and status.condition == "working"):
            piece = piece.with_weapon(name, replace(status, acquired=None))
    return piece
