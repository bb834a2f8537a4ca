"""What a move or a turn does to a "?" (A12.14, A12.141, A12.2).

With no map, an enemy is taken to see the unit unless the player has said that it is out of LOS.
"""

from boresight.board.hexes import distance, parse_hex
from boresight.model.combatant import Combatant
from boresight.model.game import Game, Piece

_NEAR = 16
# What leaves Infantry in Open Ground to fire from any side (A10.531).
_BARE = frozenset({"open_ground", "road", "elevated_road", "runway"})


def keeps_watch(unit: Combatant) -> bool:
    """A12.1: only men in Good Order strip a "?", and an empty truck has none."""
    facts = unit.facts
    empty = unit.hull and not (unit.armor or unit.weapon or facts.morale)
    return not (empty or facts.broken or facts.shocked or facts.stun_counter or facts.abandoned)


def is_given_away(game: Game, piece: Piece, *, stealthily: bool) -> bool:
    """Whether it loses its "?" where it has just moved or turned. `stealthily` is by Assault or advance."""
    unit = piece.unit
    if not unit.facts.concealed or unit.facts.in_los is False:
        return False
    in_the_open = _BARE.issuperset(unit.cover.terrain)
    if unit.kind == "infantry" and stealthily and not in_the_open:
        return False
    at_any_range = in_the_open and unit.kind != "infantry" and not unit.cover.emplaced
    return any(
        each.side != piece.side
        and not each.status.fate
        and keeps_watch(each.unit)
        and (at_any_range or _may_be_near(each.unit, unit))
        for each in game.pieces
    )


def _may_be_near(one: Combatant, other: Combatant) -> bool:
    if one.facts.hex is None or other.facts.hex is None:
        return True
    here, there = parse_hex(one.facts.hex, "hex"), parse_hex(other.facts.hex, "hex")
    return bool(here.board and there.board and here.board != there.board) or distance(here, there) <= _NEAR
