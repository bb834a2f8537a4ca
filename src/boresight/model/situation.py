"""The situation that every rule reads."""

from typing import Literal

from boresight.charts.terms import Ammo, Phase, TargetType
from boresight.core.dates import Date
from boresight.core.values import Value
from boresight.model.combatant import Combatant, Weapon
from boresight.model.numbers import Modifier

Goal = Literal["kill", "stop", "break"]

ARMOR_PIERCING: tuple[Ammo, ...] = ("ap", "apcr", "apds")
SMOKE: tuple[Ammo, ...] = ("smoke", "wp")


class Situation(Value, frozen=True, kw_only=True):
    firer: Combatant
    weapon: Weapon
    target: Combatant
    others: tuple[Combatant, ...] = ()
    range: int
    phase: Phase = "prep"
    date: Date | None = None
    target_type: TargetType | None = None
    ammo: Ammo | None = None
    hindrance: int = 0
    firer_drm: tuple[Modifier, ...] = ()
    target_drm: tuple[Modifier, ...] = ()
    intensive_fire: bool = False
    opportunity_fire: bool = False
    deliberate_immobilization: bool = False
    underbelly: bool = False
    overrun_prevention: bool = False
    along_hexside: bool = False
    lowest_roll_needs_one: bool = False
    san: int | None = None
    goal: Goal = "kill"

    @property
    def units(self) -> tuple[Combatant, ...]:
        return (self.target, *self.others)

    @property
    def overstacked_with_vehicles(self) -> bool:
        """A5.2: the target's side has more than one in the hex."""
        return sum([unit.hull is not None and not unit.friendly for unit in self.units]) > 1

    @property
    def firer_name(self) -> str:
        return self.firer.name or self.weapon.gun.name

    @property
    def target_name(self) -> str:
        return self.target.name or self.target.kind

    @property
    def advancing(self) -> bool:
        """In the AFPh, without the Opportunity Fire that lifts its penalties."""
        return self.phase == "advancing" and not self.opportunity_fire


class Declaration(Value, frozen=True):
    """What the firer announces, or is held to have announced (C.9, C2.21)."""

    ammo: Ammo
    target_type: TargetType | None
    """None where the weapon is not used as ordnance and makes no To Hit DR (C.2)."""
    aimed_at: int
    """An index into `Situation.units`."""
    depletion: int | None = None
