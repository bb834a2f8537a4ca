"""A shot that is asked about by itself is a game of two units, or of a firer and a stack."""

from contextlib import suppress

from msgspec.structs import replace

from boresight.charts.terms import Phase
from boresight.core.errors import IllegalError
from boresight.model.actions import Fire, Move
from boresight.model.context import Context
from boresight.model.game import Acquisition, Game, Piece, WeaponStatus
from boresight.rules.game.attempt import Attempt, attempt
from boresight.rules.game.fire_counters import FIRE_PHASES, MARKERS
from boresight.rules.game.moving import move
from boresight.rules.game.pieces import with_facts
from boresight.rules.movement import has_spent_mp

OURS, THEIRS = "ours", "theirs"

_CLOCK = {phase: when for when, phase in FIRE_PHASES.items()}


def lone_game(context: Context, phase: Phase, firer: Piece, stack: tuple[Piece, ...], action: Fire) -> Game:
    """The least game in which the firer, of the side `OURS`, can take this shot as it is described."""
    game_phase, attacks = _CLOCK[phase]
    firer = loaded_as_stated(firer, stack[0], action, phase)
    moving: tuple[str, ...] = ()
    if phase == "bounding_first":
        firer, moving = with_facts(firer, context.date, mp_in_location=None), (firer.id,)
    elif phase == "defensive_first":
        moving = tuple([each.id for each in stack if is_the_mover(each)])
    attacker, defender = (OURS, THEIRS) if attacks else (THEIRS, OURS)
    return Game(
        context=context,
        attacker=attacker,
        defender=defender,
        moves_first=attacker,
        phase=game_phase,
        pieces=(firer, *stack),
        moving=moving,
    )


def is_the_mover(target: Piece) -> bool:
    """Where nobody has said whose MPh it is, even being in Motion is taken to mean so."""
    return has_spent_mp(target.unit) or target.unit.movement.motion != "stopped"


def loaded_as_stated(firer: Piece, target: Piece, action: Fire, phase: Phase) -> Piece:
    """The firer with its weapon in the state that its facts, and any Intensive Fire, imply."""
    facts = firer.unit.facts
    if not (
        facts.acquisition or facts.bore_sighted or facts.depleted or facts.low_ammo or action.intensive_fire
    ):
        return firer
    marker = "first_fire" if phase == "defensive_final" else MARKERS[phase]
    status = WeaponStatus(
        depleted=facts.depleted or (),
        low_ammo=bool(facts.low_ammo),
        acquired=Acquisition(level=facts.acquisition, on=target.id) if facts.acquisition else None,
        bore_sighted_on=target.id if facts.bore_sighted else None,
        marker=marker if action.intensive_fire else None,
    )
    return firer.with_weapon(action.weapon, status)


def going_on(game: Game, action: Fire) -> tuple[Game, Fire]:
    """The same weapon's next shot at the same target, if nothing else happens first. It may not be legal.

    It is Intensive Fire if the ROF is gone.
    """
    if step := step_between_shots(game, action):
        game = move(game, step)
    intensive = game.piece(action.firer).weapon(action.weapon).marker is not None
    return game, action if intensive == action.intensive_fire else replace(action, intensive_fire=intensive)


def step_between_shots(game: Game, action: Fire) -> Move | None:
    """C2.24: the one MP that a Bounding First Firer spends where it stands, if it has spent none since."""
    firer = game.piece(action.firer)
    watch = firer.weapon(action.weapon).watch
    if watch and firer.side == game.attacker and not watch.spare and not firer.unit.facts.broken:
        return Move(unit=firer.id, stop=firer.unit.movement.motion == "stopped")
    return None


def ordinary_shot(game: Game, action: Fire, *, usual_morale: bool = False) -> Attempt | None:
    """C8.9: the same shot with ordinary ammunition; failing that, any ordinary shot."""
    plain = replace(action, ammo=None)
    for way in (plain, replace(plain, target_type=None, deliberate_immobilization=False)):
        with suppress(IllegalError):
            return attempt(game, way, usual_morale=usual_morale)
    return None
