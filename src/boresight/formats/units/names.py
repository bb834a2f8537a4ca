"""Matching what a player types against the names of units."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from boresight.model.counter import Counter

_WORD = re.compile(r"[^\W_]+")
_PANZER = re.compile(r"^(?:panzerkampfwagen|panzer|pzkpfw|pzkw|pz)(?=[ivx\d])")
_CALIBER_FIRST = re.compile(r"^[\d.]+[cm]m (?=.*\d)")
_ORIGIN_MARK = re.compile(r"\([a-z]\)")
_BARE_MODEL = re.compile(r"(?:type|m)\d+")
_QUARTERS = str.maketrans({"¼": " 0.25", "½": ".5", "¾": " 0.75"})


def slug(name: str) -> str:
    """The part of an id that comes from the name: `PzKpfw 38(t)A` gives `pzkpfw-38-t-a`."""
    return "-".join(_words(name))


def name_key(name: str) -> str:
    """A name without its case, accents, spaces and punctuation, and with one spelling of PzKpfw."""
    return _PANZER.sub("pz", "".join(_words(name)))


def is_called(counter: Counter, text: str) -> bool:
    return name_key(text) in map(name_key, _spellings(counter))


def _words(name: str) -> list[str]:
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.translate(_QUARTERS))
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _WORD.findall(name.casefold())


def _spellings(counter: Counter) -> Iterator[str]:
    """The names that count as exact. Players drop a leading caliber, and the (a) of Lend-Lease."""
    yield counter.name
    yield from counter.aliases
    short = _ORIGIN_MARK.sub("", _CALIBER_FIRST.sub("", counter.name))
    if short != counter.name:
        yield short


def _runs(counter: Counter) -> frozenset[str]:
    """Every run of whole words in the unit's names, joined: `pak`, `pak40`, `40`."""
    runs = {name_key(counter.nationality)}
    for name in _spellings(counter):
        words = _words(name)
        runs.update(
            name_key("".join(words[start:end])) for end in range(len(words) + 1) for start in range(end)
        )
    return frozenset(runs | {"pz", "panzer"} if "pzkpfw" in runs else runs)


class Names:
    """Some units, and three ways to find them: by a whole name, by some of its words, or by fragments."""

    def __init__(self, counters: Iterable[Counter]) -> None:
        self.counters = tuple(counters)
        self.by_id = {counter.id: counter for counter in self.counters}
        self._by_key: dict[str, list[Counter]] = {}
        for counter in self.counters:
            for key in {name_key(name) for name in _spellings(counter)}:
                self._by_key.setdefault(key, []).append(counter)

    def named(self, text: str) -> list[Counter]:
        """The units with this name or alias."""
        key = name_key(text)
        return list(self._by_key.get(key, ())) if key else []

    def with_words(self, text: str) -> list[Counter]:
        """The units that have every typed word as a whole word, so that `IV` never finds the IVH."""
        if _BARE_MODEL.fullmatch(name_key(text)):
            # Armies gave such a number to a tank, a truck and a Gun alike, so it must be a unit's whole name.
            return []
        typed = {name_key(word) for word in text.split()} - {""}
        return [
            counter for counter, runs in self._runs if typed and (typed <= runs or name_key(text) in runs)
        ]

    def with_fragments(self, text: str) -> list[Counter]:
        """The units in which every typed word begins some word: for searching, never for choosing."""
        typed = {name_key(word) for word in text.split()} - {""}
        return [
            counter
            for counter, runs in self._runs
            if typed and all(any(run.startswith(word) for run in runs) for word in typed)
        ]

    @cached_property
    def _runs(self) -> list[tuple[Counter, frozenset[str]]]:
        return [(counter, _runs(counter)) for counter in self.counters]
