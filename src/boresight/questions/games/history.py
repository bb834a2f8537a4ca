"""A game with its log. Each entry keeps what it changed, so no rule can refuse to undo it."""

from msgspec import Struct
from msgspec.structs import replace

from boresight.core import limits
from boresight.core.errors import InvalidError
from boresight.formats.games.saved import FORMAT, VERSION, Difference, GameUnit, LogEntry, SavedGame
from boresight.formats.shapes import read_as
from boresight.model.game import Game
from boresight.questions import plain
from boresight.questions.games.opening import checked_batteries, opened, position_of, unit_from
from boresight.questions.games.wording import clock


class History:
    """`position` is the save without its log and counters, and `game` the same as the rules see it."""

    def __init__(self, saved: SavedGame) -> None:
        self.carried = {counter.id: counter for counter in saved.counters}
        self._written: dict[int, GameUnit] = {}
        self.log, self.undone = list(saved.log), list(saved.undone)
        self._stand(replace(saved, format=FORMAT, version=VERSION, counters=(), log=(), undone=()))

    def saved(self) -> SavedGame:
        counters = tuple(self.carried.values())
        return replace(self.position, counters=counters, log=tuple(self.log), undone=tuple(self.undone))

    def record(self, action: Struct, after: Game | SavedGame, line: str) -> None:
        if len(self.log) >= limits.GAME_ACTIONS:
            raise InvalidError(f"a game holds at most {limits.GAME_ACTIONS:,} actions")
        before, when = self.position, clock(self.game)
        if isinstance(after, Game):
            self._take(after, before)
        else:
            self._stand(after)
        difference = _difference(before, self.position)
        self.log.append(LogEntry(line=line, when=when, action=plain(action), before=difference))
        self.undone = []

    def undo(self) -> LogEntry:
        if not self.log:
            raise InvalidError("there is nothing to undo")
        self.undone.append(self._reversed(self.log.pop()))
        return self.undone[-1]

    def wind_back(self, entry: int) -> list[LogEntry]:
        """Undo this entry, counted from 1, and all after it. Returns them as they were logged."""
        entries = self.log[entry - 1 :]
        for _ in entries:
            self.undo()
        return entries

    def redo(self) -> LogEntry:
        if not self.undone:
            raise InvalidError("there is nothing to redo")
        self.log.append(self._reversed(self.undone.pop()))
        return self.log[-1]

    def _reversed(self, entry: LogEntry) -> LogEntry:
        """Put back what the entry holds, and return the entry that would put back what stands now."""
        now, fields = self.position, plain(self.position)
        units = {unit["id"]: unit for unit in fields.get("units", ())} | entry.before.units
        fields |= entry.before.fields | {"units": [unit for unit in units.values() if unit]}
        self._stand(read_as({name: value for name, value in fields.items() if value is not None}, SavedGame))
        return replace(entry, before=_difference(now, self.position))

    def _stand(self, position: SavedGame) -> None:
        batteries = checked_batteries(position.batteries)
        self._take(opened(position, self.carried), replace(position, batteries=batteries))

    def _take(self, game: Game, position: SavedGame) -> None:
        # An action changes few pieces, and the rest keep what was written of them.
        written = self._written
        self._written = {id(each): written.get(id(each)) or unit_from(each) for each in game.pieces}
        self.game, self.position = game, position_of(game, position, tuple(self._written.values()))
        self.carried |= {
            each.counter.id: each.counter for each in game.pieces if each.counter and each.unit.facts.unit
        }


def _difference(was: SavedGame, now: SavedGame) -> Difference:
    stood, stands = (plain(replace(each, units=())) for each in (was, now))
    fields = {name: stood.get(name) for name in stood | stands if stood.get(name) != stands.get(name)}
    old, new = ({str(unit.id): unit for unit in each.units} for each in (was, now))
    changed = [
        name for name in old | new if old.get(name) is not new.get(name) and old.get(name) != new.get(name)
    ]
    return Difference(fields, {name: plain(old[name]) if name in old else None for name in changed})
