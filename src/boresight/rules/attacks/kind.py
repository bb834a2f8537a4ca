"""What a kind of attack must say about itself."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from boresight.charts.terms import Ammo, TargetType
from boresight.model.combatant import Combatant, Weapon
from boresight.model.situation import Declaration, Situation
from boresight.rules.cover import Approach, TerrainEffects
from boresight.rules.effects.effect import Effect


class Tactic(NamedTuple):
    """One way to take a shot, in the fields of a `Fire`. None leaves it to the rules (C.9, C2.21)."""

    ammo: Ammo | None
    target_type: TargetType | None
    deliberate_immobilization: bool = False


class AttackKind(NamedTuple):
    claims: Callable[[Situation], bool]
    """Whether what the player said, or left unsaid, means this kind."""
    fitting: Callable[[Situation], Iterable[Declaration]]
    """The declarations that fit it, the likeliest first. They need not be legal."""
    checked: Callable[[Situation, Declaration], Declaration]
    """The declaration with its Depletion Number, or an error if the rules forbid it."""
    effect: Callable[[Situation, Declaration, Combatant, Approach, TerrainEffects], Effect]
    """What a hit does to one unit."""
    tactics: Callable[[Weapon, Combatant], Iterable[Tactic]]
    """Every way in which this weapon might make such an attack on this target."""
