"""The Map screen: a board to draw, and what follows from where two units stand on it."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from boresight.board.hexes import COLUMNS, Arc, Hex, distance, parse_hex
from boresight.formats.shapes import read_as
from boresight.model.counter import Text
from boresight.rules.aiming import gun_facing, target_facing
from boresight.web.page.facts import facts_of

# Hexspines are counted clockwise, from the one at one o'clock.
Spine = Annotated[int, Meta(ge=0, le=5)]

_CANDIDATES = [Hex(column, row - column // 2) for column in range(len(COLUMNS)) for row in range(11)]
_BOARD = [each for each in _CANDIDATES if each.on_board]


class Placement(Struct, frozen=True, forbid_unknown_fields=True):
    firer: Text
    target: Text
    ca: Spine
    hull: Spine
    turret: Spine
    shot: dict[str, Any]
    """The Shot screen's question, which says what the two units are."""


class MapView(Struct, frozen=True):
    firer: str
    target: str
    range: int
    in_ca: bool
    hexspines: int
    facing: str | None
    turret_facing: str | None
    has_turret: bool
    covered: list[str]
    fields: dict[str, str]
    """What to set on the Shot screen; an empty value clears the field."""


def board() -> list[tuple[str, int, int]]:
    """Each hex's name, its hexrow, and its distance from the top in half-hexes."""
    return [(str(each), each.column, 2 * each.diagonal + each.column) for each in _BOARD]


def map_view(document: object) -> MapView:
    placed = read_as(document, Placement)
    facts = facts_of(placed.shot)
    origin, aim = parse_hex(placed.firer, "firer"), parse_hex(placed.target, "target")
    hexes = distance(origin, aim)
    # The drawing is of one board, whatever its number.
    origin, aim = origin._replace(board=None), aim._replace(board=None)
    arc = Arc(origin, placed.ca)
    hexspines, hull = abs(arc.turn_to(aim)), facts.target.unit and facts.target.unit.hull
    weapon = facts.target.weapon
    has_turret = not facts.target.on_foot and not (
        hull and (not hull.armor or (weapon and weapon.mount == "NT"))
    )
    facing = turret = None
    if hexes and not facts.target.on_foot:
        spines = (placed.hull, placed.turret if has_turret else placed.hull)
        facing, turret = [target_facing(Arc(aim, spine), origin) for spine in spines]
    elif hexes and facts.target.towed:
        facing = gun_facing(Arc(aim, placed.hull), origin)
    fields = {
        "range": str(hexes),
        "firer.hexspines": str(hexspines)
        if hexspines and (facts.firer.has_ca or not facts.firer.kind)
        else "",
        "target.facing": facing if facing and facing != "front" else "",
        "target.turret_facing": turret if turret and turret != facing else "",
    }
    covered = [str(each) for each in _BOARD if each != origin and arc.contains(each)]
    return MapView(
        str(origin), str(aim), hexes, not hexspines, hexspines, facing, turret, has_turret, covered, fields
    )
