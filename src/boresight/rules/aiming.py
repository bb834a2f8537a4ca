"""Aiming on the map: the hex that contains the target (C.5), Covered Arc (C3.2) and Target Facing (D3.2)."""

from typing import Literal

from boresight.board.hexes import Arc, Hex
from boresight.charts.terms import FACINGS, Facing
from boresight.model.numbers import Note

Manner = Literal["bypass", "snap_shot", "rowhouse", "underbelly", "cliff"]

# C.5C: for each way of being shot at off-center, which of the player's hexes contains the target.
CONTAINING: dict[Manner, tuple[str, Note]] = {
    "bypass": ("obstacle", Note("C.5C", "a unit in Bypass is in the hex of the obstacle that it goes round")),
    "snap_shot": ("entering", Note("A8.15", "a Snap Shot's target is in the hex that it is entering")),
    "rowhouse": (
        "leaving",
        Note("B23.71", "a unit stopped between Rowhouses stays in the hex it is leaving"),
    ),
    "underbelly": (
        "entering",
        Note("D4.31", "an AFV showing its Underbelly is in the hex that it is entering"),
    ),
    "cliff": ("lower", Note("B11.42", "a climber is in the hex on the lower side of the cliff")),
}


def target_facing(arc: Arc, firer: Hex) -> Facing:
    """D3.2. Along a hexspine the firer gets the worse of the two facings."""
    return FACINGS[arc.hexsides_off(firer)]


def gun_facing(arc: Arc, firer: Hex) -> Facing:
    """A gunshield faces only the Gun's CA (C11.5), which is narrower than a vehicle's front."""
    return "front" if arc.contains(firer) else "side"
