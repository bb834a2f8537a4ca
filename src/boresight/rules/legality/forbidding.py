"""The one way in which a check says no."""

from boresight.charts.traits import Trait
from boresight.core.errors import IllegalError
from boresight.model.combatant import Weapon


def forbid(applies: object, message: str, rule: str) -> None:
    if applies:
        raise IllegalError(message, rule=rule)


def forbid_trait(weapon: Weapon, trait: Trait, message: str) -> None:
    """Say no, by the rule that gives the weapon this trait, if it has it."""
    if rule := weapon.traits.get(trait):
        raise IllegalError(message, rule=rule)
