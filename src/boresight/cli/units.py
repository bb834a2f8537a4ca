"""`boresight units`: search the catalogue, or import the full listings into it."""

from itertools import groupby
from pathlib import Path

import click

from boresight.cli.common.output import echo_json, json_option, printable, styled
from boresight.core.errors import InvalidError
from boresight.formats.shapes import read_as
from boresight.formats.units import store
from boresight.formats.units.catalogue import shipped
from boresight.formats.units.listings.tables import NO_LISTING, VARIANT, Skipped, read_listings
from boresight.formats.units.names import is_called
from boresight.formats.units.wording import card
from boresight.model.counter import Counter
from boresight.questions import plain
from boresight.questions.units import UnitMatch, Units, answer_units


@click.command()
@click.argument("words", nargs=-1, metavar="[WORDS]... | import DIR")
@click.option("--nationality", help="Only this nationality's units.")
@click.option("--date", help="Only units in service then, such as 1944-06.")
@json_option
def command(words: tuple[str, ...], nationality: str | None, date: str | None, as_json: bool) -> None:
    """Search the units, or show one unit's card.

    `units import DIR` adds every vehicle and Gun from your own copy of VASL's listing tables.

    \b
    Examples:
      boresight units pz ivh
      boresight units sherman --nationality british --date 1944-06
      boresight units import ~/SVGFiles/data
    """
    if words[:1] == ("import",):
        if len(words) != 2 or nationality or date or as_json:
            raise click.UsageError("`units import` takes one folder, and no options")
        _import(Path(words[1]))
        return
    question = read_as({"search": " ".join(words), "nationality": nationality, "date": date}, Units)
    answer = answer_units(question)
    if as_json:
        echo_json(plain(answer))
        return
    for warning in answer.warnings:
        click.echo(printable(f"warning: {warning}"), err=True)
    _show(answer.units, question.search)


def _show(matches: list[UnitMatch], search: str) -> None:
    if not matches:
        raise InvalidError("no unit matches; try fewer words, or add the full listings with `units import`")
    exact = [match for match in matches if is_called(match.counter, search)]
    if len(matches) == 1 or len(exact) == 1:
        _show_card(matches[0].counter)
        matches = matches[1:]
        if matches:
            click.echo("\nSimilar names:")
    names = max((len(match.name) for match in matches), default=0)
    ids = max((len(match.id) for match in matches), default=0)
    for match in matches:
        name = styled(printable(f"{match.name:{names}}"), bold=True)
        click.echo(f"{name}  " + printable(f"{match.id:{ids}}  {match.summary}"))


def _show_card(counter: Counter) -> None:
    click.echo(styled(printable(counter.name), bold=True))
    for label, text in card(counter):
        click.echo(printable(f"  {label:13} {text}"))


def _import(folder: Path) -> None:
    counters, skipped = read_listings(folder)
    _report_skipped(skipped)
    if not counters:
        raise InvalidError(f"no unit could be read from {folder}; nothing was changed")
    path = store.add_imported(counters)
    known = len({counter.id for counter in counters} & {counter.id for counter in shipped()})
    count = f"{len(counters):,} unit{'s' * (len(counters) > 1)}"
    click.echo(f"Imported {count} into {path}; the starter list already had {known}.")


def _report_skipped(skipped: list[Skipped]) -> None:
    """Expected omissions are counted, with a few names; each real fault gets its own line."""
    for reason, group in groupby(sorted(skipped, key=lambda each: each.reason), lambda each: each.reason):
        rows = list(group)
        if reason in (VARIANT, NO_LISTING):
            names = ", ".join(list(dict.fromkeys(row.name for row in rows))[:3])
            click.echo(printable(f"Skipped {len(rows)} as {reason}, such as {names}."))
        else:
            for row in rows:
                click.echo(printable(f"Skipped {row.name} ({row.place}): {reason}."))
