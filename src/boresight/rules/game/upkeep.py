"""The rolls between shots: repair, recovery from Shock, and the Immobilization TC."""

from msgspec.structs import replace

from boresight.core.dice import Dice
from boresight.core.errors import InvalidError
from boresight.model.actions import Recover, Remove, Repair, TaskCheck
from boresight.model.game import Game, Owed, Piece
from boresight.rules.effects.condition import Condition, fails_task_check, victim
from boresight.rules.effects.crew import recovers
from boresight.rules.game.acquired import in_good_order
from boresight.rules.game.harm import disarmed, harmed, lost
from boresight.rules.game.pieces import armed, with_facts, with_status, with_usual_morale
from boresight.rules.legality import forbid


def repair(game: Game, action: Repair) -> Game:
    """A9.72, D3.7: a dr of the Repair Number or less mends the weapon, and a 6 ruins it."""
    piece = game.piece(action.unit)
    (unit, weapon), status = armed(piece, action.weapon, game.context.date), piece.weapon(action.weapon)
    rule = "D3.7" if unit.hull else "A9.72"
    forbid(game.phase != "rally", "a weapon is repaired in a Rally Phase", rule)
    forbid(status.condition == "disabled", "this weapon is beyond repair", rule)
    forbid(status.condition == "working", "this weapon has not malfunctioned", rule)
    forbid(status.tried_repair, "a weapon has one repair attempt in a Rally Phase", rule)
    forbid(not in_good_order(piece), "only men in Good Order can repair a weapon", rule)
    forbid(piece.status.recovery_rolled, "its recovery from Shock has ended its Rally Phase", "C7.42")
    forbid(unit.facts.captured and not unit.hull, "a captured Gun or SW cannot be repaired", rule)
    forbid(unit.kind == "gun" and unit.crew.strength != "crew", "only a crew can repair a Gun", rule)
    forbid(
        "pintle_mounted" in weapon.traits and unit.crew.buttoned_up, "an AAMG is repaired by a CE crew", rule
    )
    if action.repair_number is None and weapon.support_weapon and 1 < action.dr < 6:
        raise InvalidError("give the R# on the back of the SW's counter", field="repair_number")
    mended = action.dr <= (action.repair_number or 1)
    condition = "disabled" if action.dr == 6 else "working" if mended else "malfunctioned"
    piece = piece.with_weapon(action.weapon, replace(status, condition=condition, tried_repair=True))
    return game.with_pieces(disarmed(piece, game.context.date))


def recover(game: Game, action: Recover) -> Game:
    """C7.42: a Shock is shaken off or becomes an Unconfirmed Kill, which is shaken off or is a wreck."""
    piece, date = game.piece(action.unit), game.context.date
    forbid(not piece.unit.facts.shocked, f"{piece.label} is not Shocked", "C7.42")
    if "recovery" in piece.status.owes:
        piece = _paid(piece, "recovery")
    else:
        due = game.phase == "rally" and not piece.status.recovery_rolled
        forbid(not due, "a Shocked AFV rolls once, at the end of each Rally Phase", "C7.42")
        piece = with_status(piece, recovery_rolled=True)
    if recovers(action.dr, unconfirmed_kill=piece.status.unconfirmed_kill):
        owes = tuple(each for each in piece.status.owes if each != "recovery")
        piece = with_facts(with_status(piece, unconfirmed_kill=False, owes=owes), date, shocked=None)
    elif piece.status.unconfirmed_kill:
        piece = lost(piece, "wreck", date)
    else:
        piece = with_status(piece, unconfirmed_kill=True)
    return game.with_pieces(piece)


def task_check(game: Game, action: TaskCheck) -> Game:
    """D5.5: a crew that fails leaves the vehicle Abandoned."""
    piece = game.piece(action.unit)
    forbid("immobilization_tc" not in piece.status.owes, f"{piece.label} owes no Immobilization TC", "D5.5")
    piece = _paid(piece, "immobilization_tc")
    if fails_task_check(victim(with_usual_morale(piece.unit)), Dice(*action.dice)):
        piece = harmed(with_status(piece, owes=()), Condition(abandoned=True), game.context.date)
    return game.with_pieces(piece)


def remove(game: Game, action: Remove) -> Game:
    """The unit is gone from the board. It keeps its id, so that the log can still name it."""
    return game.with_pieces(lost(game.piece(action.unit), "eliminated", game.context.date))


def _paid(piece: Piece, roll: Owed) -> Piece:
    owes = list(piece.status.owes)
    owes.remove(roll)
    return with_status(piece, owes=tuple(owes))
