"""A set of outcomes and their chances, shown as a phrase, as bars or as a small table."""

import re
from fractions import Fraction

import click

from boresight.cli.common.layout import echo_table, width
from boresight.cli.common.output import percent, spoken

Odds = dict[str, str]

_LONGEST_BAR = 40
_LONGEST_FRACTION = 9
_IFT_ORDER = ("KIA", "K/#", "4MC", "3MC", "2MC", "1MC", "NMC", "PTC", "none")


def with_fraction(chance: Fraction | str) -> str:
    """The percentage, and the exact fraction if it is short enough to mean something to a player."""
    exact = str(chance)
    return percent(chance) + (f" ({exact})" if "/" in exact and len(exact) <= _LONGEST_FRACTION else "")


def listed(odds: Odds) -> str:
    return ", ".join(f"{spoken(name)} {percent(chance)}" for name, chance in odds.items() if chance != "0")


def echo_bars(odds: Odds) -> None:
    """A bar for each outcome that can happen."""
    possible = {spoken(name): chance for name, chance in odds.items() if chance != "0"}
    longest = max(map(len, possible))
    for name, chance in possible.items():
        figures = f"  {name:<{longest}}{percent(chance):>7}  "
        bar = "#" * round(Fraction(chance) * min(width() - len(figures), _LONGEST_BAR))
        click.echo(f"{figures}{bar}".rstrip())


def echo_chances(title: str, rows: list[tuple[str, Odds]]) -> None:
    """A row for each name, and a column for each outcome that can happen. Every #KIA is one, as is K/#."""
    totals = [(name, _grouped(odds)) for name, odds in rows]
    outcomes = sorted(dict.fromkeys(outcome for _, odds in totals for outcome in odds), key=_place)
    if outcomes:
        body = [
            [f"  {name}", *(percent(odds[each]) if each in odds else "-" for each in outcomes)]
            for name, odds in totals
        ]
        echo_table([[title, *map(spoken, outcomes)], *body])


def is_on_ift(odds: Odds) -> bool:
    """Whether these are results against Personnel, which share few columns with those against vehicles."""
    return any(outcome in _IFT_ORDER[:-1] for outcome in _grouped(odds))


def _grouped(odds: Odds) -> dict[str, Fraction]:
    totals: dict[str, Fraction] = {}
    for name, chance in odds.items():
        if chance != "0":
            group = "KIA" if re.fullmatch(r"\d+KIA", name) else "K/#" if name.startswith("K/") else name
            totals[group] = totals.get(group, Fraction(0)) + Fraction(chance)
    return totals


def _place(outcome: str) -> int:
    return _IFT_ORDER.index(outcome) if outcome in _IFT_ORDER else -1
