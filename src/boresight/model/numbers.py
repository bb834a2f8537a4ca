"""The numbers of a shot, each with its own type, so that the type checker keeps them apart.

C4 changes the TH#; everything else changes the DR (C4.5). Folding a DRM into a TH# gives the same
hits but the wrong Critical Hits, which is why `ModifiedTH + DRM` is not defined.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter

from boresight.core.dice import Dice
from boresight.core.values import Value

_VALUE: Callable[["Modifier | Modification | TKModification"], int] = attrgetter("value")


class Note(Value, frozen=True):
    """A ruling with no amount."""

    rule: str
    reason: str


class Modifier(Value, frozen=True):
    """One modifier to a roll of the dice."""

    rule: str
    reason: str
    value: int


class Modification(Value, frozen=True):
    """One change to a Basic TH# (C4)."""

    rule: str
    reason: str
    value: int


class TKModification(Value, frozen=True):
    """One change to a Basic TK# (C7.2)."""

    rule: str
    reason: str
    value: int


class DRM(Value, frozen=True):
    value: int

    @staticmethod
    def of(modifiers: Iterable[Modifier]) -> "DRM":
        return DRM(total(modifiers))


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(map(_VALUE, modifiers))


class ModifiedTH(Value, frozen=True):
    value: int


class BasicTH(Value, frozen=True):
    value: int

    def modified(self, modifications: Iterable[Modification]) -> ModifiedTH:
        return ModifiedTH(self.value + sum(map(_VALUE, modifications)))


class FinalDR(Value, frozen=True):
    value: int

    def hits(self, number: ModifiedTH) -> bool:
        return self.value <= number.value

    def below_half(self, number: ModifiedTH) -> bool:
        return 2 * self.value < number.value


class OriginalDR(Value, frozen=True):
    value: int

    @staticmethod
    def of(dice: Dice) -> "OriginalDR":
        return OriginalDR(dice.total)

    def __add__(self, drm: DRM) -> FinalDR:
        return FinalDR(self.value + drm.value)


class FinalTK(Value, frozen=True):
    value: int


class ModifiedTK(Value, frozen=True):
    value: int

    def against(self, armor_factor: int) -> FinalTK:
        return FinalTK(self.value - armor_factor)


class BasicTK(Value, frozen=True):
    value: int

    def doubled(self) -> "BasicTK":
        """For a Critical Hit, before any modification (C7.23)."""
        return BasicTK(2 * self.value)

    def modified(self, modifications: Iterable[TKModification]) -> ModifiedTK:
        return ModifiedTK(self.value + sum(map(_VALUE, modifications)))
