"""Every attack that a game allows now."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from boresight.core import work
from boresight.core.errors import BoresightError, IllegalError
from boresight.model.actions import Fire, Goal
from boresight.model.combatant import Combatant, Weapon
from boresight.model.game import Game, Piece
from boresight.rules.attacks import KINDS
from boresight.rules.attacks.kind import Tactic
from boresight.rules.game.acquired import held_on
from boresight.rules.game.attempt import Attempt, planned, situation
from boresight.rules.game.pieces import armed, weapon_names


class Unweighed(NamedTuple):
    """An attack that may be legal, but lacks a fact or is not covered."""

    action: Fire
    error: BoresightError


def tactics_of(weapon: Weapon, target: Combatant) -> list[Tactic]:
    """Every way in which this weapon might attack this unit, ordnance first."""
    return [tactic for kind in reversed(KINDS.values()) for tactic in kind.tactics(weapon, target)]


def with_tactic(action: Fire, tactic: Tactic) -> Fire:
    return replace(
        action,
        ammo=tactic.ammo,
        target_type=tactic.target_type,
        deliberate_immobilization=tactic.deliberate_immobilization,
    )


def options(
    game: Game, firers: Iterable[Piece], targets: Iterable[Piece], goal: Goal = "kill"
) -> Iterator[Attempt | Unweighed]:
    """Each legal attack by these firers on those of these targets that are enemies and still in the game.

    `apply` takes the `plan.shot.action` of any of them. A weapon with no ROF left tries Intensive Fire.
    """
    standing = [target for target in targets if not target.status.fate]
    for firer in firers:
        for name in weapon_names(firer):
            weapon = armed(firer, name, game.context.date)[1]
            intensive = firer.weapon(name).marker is not None and "no_intensive_fire" not in weapon.traits
            for target in standing:
                if target.side != firer.side:
                    action = Fire(
                        firer=firer.id, target=target.id, weapon=name, intensive_fire=intensive, goal=goal
                    )
                    yield from _ways(game, action, tactics_of(weapon, target.unit))


def _ways(game: Game, action: Fire, tactics: list[Tactic]) -> Iterator[Attempt | Unweighed]:
    work.spend(len(tactics))
    try:
        # Of all that a situation holds, only Acquisition depends on the tactic.
        shot, stack, watch = situation(game, action, usual_morale=True)
    except IllegalError:
        return
    except BoresightError as error:
        yield Unweighed(action, error)
        return
    for tactic in tactics:
        way = with_tactic(shot.action, tactic)
        declared = replace(shot, action=way, acquisition=held_on(shot.status, shot.weapon, stack[0], way))
        try:
            yield planned(game, declared, stack, watch)
        except IllegalError:
            continue
        except BoresightError as error:
            yield Unweighed(way, error)
