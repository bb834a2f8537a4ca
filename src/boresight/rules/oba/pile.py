"""The Draw Pile (C1.21, C1.211)."""

from typing import Literal, NamedTuple

from boresight.core.errors import IllegalError
from boresight.core.odds import Odds, tally

Chit = Literal["black", "red"]


class Pile(NamedTuple):
    """The chits still to be drawn, and the red ones that have left the pile for good."""

    black: int
    red: int
    reds_drawn: int = 0

    @property
    def lost(self) -> bool:
        """C1.21: the second red chit ends Battery Access for the scenario."""
        return self.reds_drawn >= 2

    @property
    def empty(self) -> bool:
        return self.black + self.red == 0

    def chits(self) -> Odds[Chit]:
        counts: list[tuple[Chit, int]] = [("black", self.black), ("red", self.red)]
        return tally(counts)

    def check_holds(self, chit: Chit) -> None:
        if chit not in self.chits():
            raise IllegalError(f"the Draw Pile has no {chit} chit left", rule="C1.211")

    def without(self, chit: Chit) -> "Pile":
        """The pile after a draw for Access. An extra draw leaves it as it was."""
        self.check_holds(chit)
        if chit == "black":
            return self._replace(black=self.black - 1)
        return self._replace(red=self.red - 1, reds_drawn=self.reds_drawn + 1)


def assemble(black: int, red: int, *, plentiful: bool, scarce: bool, pre_registered: bool) -> Pile:
    """C1.211: the pile at the start of play."""
    return Pile(black + plentiful + pre_registered, red + scarce)
