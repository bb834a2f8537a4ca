"""Finding a unit by name, among the shipped units, the player's own and the imported."""

import difflib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from boresight.charts.terms import Nationality
from boresight.core.dates import Date
from boresight.core.errors import InvalidError, quoted
from boresight.formats.units import store
from boresight.formats.units.names import Names, name_key
from boresight.formats.units.unit_lists import parse_unit_list
from boresight.model.counter import Counter

_CANDIDATES_SHOWN = 12


class _Catalogue(NamedTuple):
    own: Names
    imported: Names
    everything: Names
    faults: tuple[str, ...]


@cache
def shipped() -> tuple[Counter, ...]:
    """The starter list."""
    return parse_unit_list((Path(__file__).parent / "data" / "starter.txt").read_text(encoding="utf-8"))


def find_counter(name: str, nationality: Nationality | None, date: Date | None, field: str) -> Counter:
    """The one unit that a name or an id means. Raises InvalidError, listing candidates, if there is none.

    `nationality` and `date` choose between namesakes. They never rule out the only unit of that name,
    since equipment is captured and scenarios stretch dates.
    """
    found = _shipped_match(name, nationality, date) or _any_match(store.stamps(), name, nationality, date)
    if isinstance(found, str):
        raise InvalidError(found, field=field)
    return found


def search(text: str, nationality: Nationality | None, date: Date | None) -> list[Counter]:
    """The units of this nationality and date that fit the text, best first. No text fits them all."""
    names = _catalogue(store.stamps()).everything
    if counter := names.by_id.get(text.strip().lower()):
        return [counter]
    found = (*names.named(text), *names.with_words(text), *names.with_fragments(text))
    fitting = _of(nationality, dict.fromkeys(found) if text.strip() else names.counters)
    return [counter for counter in fitting if in_service(counter, date)]


def faults() -> tuple[str, ...]:
    """What is wrong with the player's unit files."""
    return _catalogue(store.stamps()).faults


def in_service(counter: Counter, date: Date | None) -> bool:
    if date is None:
        return True
    started = counter.first is None or counter.first <= (date.year, date.month or 12)
    return started and (counter.last is None or (date.year, date.month or 1) <= counter.last)


@cache
def _shipped_names() -> Names:
    return Names(shipped())


@lru_cache(maxsize=1024)
def _shipped_match(name: str, nationality: Nationality | None, date: Date | None) -> Counter | None:
    """The shipped unit with this very name or id. No file of the player's can change it, so none is read."""
    names = _shipped_names()
    found = _narrowed(_of(nationality, names.named(name)), date)
    return names.by_id.get(name.strip().lower()) or (found[0] if len(found) == 1 else None)


@lru_cache(maxsize=2)
def _catalogue(files: tuple[store.Stamp, ...]) -> _Catalogue:
    user = store.load(files)
    by_id = dict(_shipped_names().by_id)
    own = [counter for counter in user.own if by_id.setdefault(counter.id, counter) is counter]
    imported = [counter for counter in user.imported if by_id.setdefault(counter.id, counter) is counter]
    hidden = [
        f"your unit {counter.id} is hidden by another with that id; give it a name or an `id` of its own"
        for counter in user.own
        if by_id[counter.id] is not counter
    ]
    return _Catalogue(Names(own), Names(imported), Names(by_id.values()), (*user.faults, *hidden))


@lru_cache(maxsize=4096)
def _any_match(
    files: tuple[store.Stamp, ...], name: str, nationality: Nationality | None, date: Date | None
) -> Counter | str:
    """The unit, or else why there is none: a sheet may repeat a wrong name in every row."""
    catalogue = _catalogue(files)
    if counter := catalogue.everything.by_id.get(name.strip().lower()):
        return counter
    candidates: list[Counter] = []
    for matches, settles in _readings(catalogue, name, nationality):
        found = _narrowed(matches, date)
        if len(found) == 1:
            return found[0]
        if found and settles:
            candidates = list(dict.fromkeys(found + _of(nationality, catalogue.imported.named(name))))
            break
        candidates = candidates or found
    return _not_found(catalogue, name, candidates)


def _readings(
    catalogue: _Catalogue, name: str, nationality: Nationality | None
) -> Iterator[tuple[list[Counter], bool]]:
    """The ways to read a name, in order, each with whether a tie there ends the search.

    Every reading that needs no import comes first, so an import cannot change what a name meant.
    """
    starter = _shipped_names()
    yield _of(nationality, starter.named(name)), True
    yield _of(nationality, catalogue.own.named(name)), True
    yield _of(nationality, starter.with_words(name) + catalogue.own.with_words(name)), False
    yield starter.named(name) or catalogue.own.named(name), False
    yield _of(nationality, catalogue.imported.named(name)), True
    yield _of(nationality, catalogue.everything.with_words(name)), True
    yield catalogue.everything.named(name), True


def _of(nationality: Nationality | None, counters: Iterable[Counter]) -> list[Counter]:
    return [counter for counter in counters if nationality in (None, counter.nationality)]


def _narrowed(counters: list[Counter], date: Date | None) -> list[Counter]:
    return [counter for counter in counters if in_service(counter, date)] or counters


def _not_found(catalogue: _Catalogue, name: str, candidates: list[Counter]) -> str:
    if candidates:
        message = f"{quoted(name)} could be {_listed(candidates)}; give one of these names or ids"
    elif near := catalogue.everything.with_fragments(name) or _nearest(catalogue.everything, name):
        message = f"no unit is called {quoted(name)}; did you mean {_listed(near)}?"
    else:
        message = f"no unit is called {quoted(name)}; `boresight units` lists them"
    if not candidates and not catalogue.imported.counters:
        message += " (`boresight units import` adds the full listings)"
    return "; also, ".join((message, *catalogue.faults))


def _nearest(names: Names, text: str) -> list[Counter]:
    by_key = {
        name_key(name): each for each in reversed(names.counters) for name in (each.name, *each.aliases)
    }
    keys = difflib.get_close_matches(name_key(text), by_key, n=3, cutoff=0.7)
    return list(dict.fromkeys(by_key[key] for key in keys))


def _listed(counters: list[Counter]) -> str:
    shown = [f"{counter.name} ({counter.id})" for counter in counters[:_CANDIDATES_SHOWN]]
    if len(counters) > len(shown):
        shown.append(f"{len(counters) - len(shown)} more")
    return f"{', '.join(shown[:-1])} or {shown[-1]}" if len(shown) > 1 else shown[0]
