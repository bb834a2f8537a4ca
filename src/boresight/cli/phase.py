"""`boresight phase`: a whole fire phase."""

from fractions import Fraction
from typing import Any

import click

from boresight.cli.asking import answer, echo_notes, echo_wrapped
from boresight.cli.flags import SERIES, SHOT, naming_flags, question_from, with_flags
from boresight.cli.output import echo_json, echo_odds, json_option, percent, printable, styled

_FLAGS = (*SHOT, *SERIES)


@click.command()
@click.argument("firer")
@with_flags(*_FLAGS)
@json_option
def command(firer: str, as_json: bool, **values: Any) -> None:
    """The odds when a weapon keeps firing for as long as it can.

    \b
    Example:
      boresight phase "PaK 40" --at "T-34 M43" --range 8 --then-intensive-fire
    """
    with naming_flags(_FLAGS):
        result = answer("fire_phase", question_from("fire_phase", _FLAGS, values, firer=firer))
    if as_json:
        return echo_json(result)
    title = (
        f"{result['firer']} at {result['target']}, range {result['range']}: kill {percent(result['kill'])}"
    )
    click.echo(styled(printable(f"{title} in the phase"), bold=True))
    echo_odds(result["odds"])
    limit = f", and at most {result['most_shots']} (C6.17)" if result["most_shots"] else ""
    click.echo(f"Shots: {float(Fraction(result['shots'])):.2f} on average{limit}")
    intensive = result["intensive_fire_breakdown"]
    share = f", of which {percent(intensive)} on the Intensive Fire shot" if intensive != "0" else ""
    echo_wrapped(f"Breakdown: {percent(result['breakdown'])}{share}")
    if result["depleted"] != "0":
        click.echo(f"The ammunition runs out, or was never there: {percent(result['depleted'])}")
    return echo_notes(result)
