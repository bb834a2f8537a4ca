"""Writes the tables of facts in docs/questions.md from their declarations. `make docs` runs it."""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import get_args

from boresight.charts.terms import Kind
from boresight.model.context import ContextFields, Rulings
from boresight.model.facts import EVERY_KIND, Fact
from boresight.model.unit import Unit
from boresight.questions.advice.fire_phase import FirePhase
from boresight.questions.declared import Declared, declared
from boresight.questions.shots.shot import Shot

PAGE = Path(__file__).parent.parent / "docs" / "questions.md"

_BLOCK = re.compile(r"(<!-- make docs: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
# A longer list of names goes under its table.
_MOST_NAMES = 8
_HEADS = ("Field", "Takes", "Meaning")


def current(page: str) -> str:
    """The page with each block between `<!-- make docs: NAME -->` and `<!-- end -->` written afresh."""
    scenario, shot = declared(ContextFields), declared(Shot)
    conditions = next(each for each in scenario if each.path == "conditions")
    blocks = {
        "shot": _plain(each for each in shot if each not in scenario),
        "scenario": _plain((*scenario, *conditions.parts)),
        "rulings": _plain(declared(Rulings)),
        "fire_phase": _plain(each for each in declared(FirePhase) if each not in shot),
        "unit": _unit(),
    }
    return _BLOCK.sub(lambda block: f"{block[1]}\n{blocks[block[2]]}\n{block[3]}", page)


def _plain(facts: Iterable[Declared]) -> str:
    listed = list(facts)
    return _table(_HEADS, map(_cells, listed)) + _long_lists(listed)


def _unit() -> str:
    sections = []
    for topic, group in groupby(declared(Unit), lambda each: each.fact.topic):
        facts = list(group)
        rows = [(*_cells(each), _whose(each.fact), each.fact.lasts) for each in facts]
        sections.append(f"#### {topic}\n\n{_table((*_HEADS, 'For', 'Lasts'), rows)}{_long_lists(facts)}")
    return "\n".join(sections)


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (heads, ("---",) * len(heads), *rows))


def _cells(each: Declared) -> tuple[str, ...]:
    return f"`{each.path}`", _takes(each), f"**{each.fact.label}.** {each.fact.meaning}"


def _takes(each: Declared) -> str:
    least, most = each.span
    one = {
        "yes_no": "yes or no",
        "name": _names(each) if len(each.names) <= _MOST_NAMES else "the names below",
        "number": "a number" if least is None or most is None else f"{least:g} to {most:g}",
        "text": "text",
        "parts": "objects" if each.many else "an object",
    }[each.takes]
    return f"any of {one}" if each.many and each.takes == "name" else f"a list of {one}" if each.many else one


def _names(each: Declared) -> str:
    usual = each.fact.default or each.default
    return ", ".join(f"`{name}`" + " (default)" * (name == usual) for name in each.names)


def _long_lists(facts: list[Declared]) -> str:
    long = {each.names: each for each in reversed(facts) if len(each.names) > _MOST_NAMES}
    paths = {names: [f"`{each.path}`" for each in facts if each.names == names] for names in long}
    return "".join(
        f"\nNames for {' and '.join(paths[names])}: {_names(each)}.\n" for names, each in long.items()
    )


def _whose(fact: Fact) -> str:
    side = "either" if fact.side == "both" else fact.side
    if fact.kinds == EVERY_KIND:
        return side
    lacking = sorted(set(get_args(Kind)) - fact.kinds)
    return f"{side}: not {lacking[0]}" if len(lacking) == 1 else f"{side}: {', '.join(sorted(fact.kinds))}"


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
