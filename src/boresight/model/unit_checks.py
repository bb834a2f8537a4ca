"""Fields and moves that make no sense for a kind of unit."""

from typing import get_args

from boresight.charts.terms import Kind
from boresight.core.errors import InvalidError
from boresight.model import combatant as engine
from boresight.model.unit import Unit

_VEHICLES_ONLY = (
    *("armor", "buttoned_up", "stabilized", "hull_down", "open_topped", "turret_facing", "tca", "turned"),
    *("turret_hexspines", "schuerzen", "cs", "red_cs", "immobilized", "in_bypass", "bypass_side", "stunned"),
)
_GUNS_ONLY = ("emplaced", "gunshield", "rfnm")
_ARMED_ONLY = (
    *("gun", "weapon", "gun_type", "color", "mount", "rof", "ife", "firepower", "breakdown", "low_ammo"),
    *("circled_breakdown", "no_ap", "no_he", "no_intensive_fire", "min_range", "max_range", "tk_rolls"),
    *("ap_tk", "depletion", "depleted", "hexspines", "acquisition", "bore_sighted", "spotted"),
    *("desperation", "ca"),
)
# The fields that each kind cannot have.
FOREIGN_FIELDS: dict[Kind, tuple[str, ...]] = {
    "vehicle": (*_GUNS_ONLY, "mounted", "passenger", "desperation", "cowers", "strength", "upstairs"),
    "gun": (*_VEHICLES_ONLY, "mounted"),
    "mortar": (*_VEHICLES_ONLY, "mounted", "passenger", "desperation"),
    "latw": (*_VEHICLES_ONLY, *_GUNS_ONLY, "mounted", "size", "mount"),
    "mg": (*_VEHICLES_ONLY, *_GUNS_ONLY, "mounted", "size", "mount", "passenger", "desperation"),
    "infantry": (*_VEHICLES_ONLY, *_GUNS_ONLY, *_ARMED_ONLY, "size", "facing", "passenger"),
}
_VEHICLE_MOVES = frozenset(get_args(engine.VehicleMove))


def check_fields(spec: Unit, kind: Kind, field: str) -> None:
    for name in FOREIGN_FIELDS[kind]:
        if getattr(spec, name):
            raise InvalidError(f"a unit of kind {kind} cannot have this", field=f"{field}.{name}")
    rides = kind == "vehicle" or spec.passenger or spec.mounted == "motorcycle"
    for move in spec.moves or ():
        if (move in _VEHICLE_MOVES) != bool(rides):
            allowed = ", ".join(get_args(engine.VehicleMove if rides else engine.FootMove))
            raise InvalidError(
                f"this unit cannot make the move {move}; use: {allowed}", field=f"{field}.moves"
            )
    if spec.motion not in (None, "stopped") and (not rides or spec.immobilized):
        raise InvalidError("only a Mobile vehicle can be Non-Stopped or in Motion", field=f"{field}.motion")
    if spec.turret_hexspines and spec.turned != "hull":
        raise InvalidError(
            "this is a further turn after the hull's; set turned to hull", field=f"{field}.turret_hexspines"
        )
