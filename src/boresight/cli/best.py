"""`boresight best`: which shot to take."""

from textwrap import wrap
from typing import Any

import click

from boresight.cli.asking import answer, echo_notes
from boresight.cli.flags import SERIES, SHOT, Flag, naming_flags, question_from, with_flags
from boresight.cli.output import echo_json, json_option, percent, printable, styled

_FLAGS = (
    Flag("--goal", "goal", "NAME", "kill (default), stop (or immobilize) or break (or worse)."),
    Flag("--horizon", "horizon", "NAME", "fire-phase (default) or shot."),
    *SHOT,
    *SERIES,
)


@click.command()
@click.argument("firer")
@with_flags(*_FLAGS)
@json_option
def command(firer: str, as_json: bool, **values: Any) -> None:
    """Rank every legal way to take a shot.

    \b
    Example:
      boresight best "PaK 38" --at KV-1E --range 4 --date 1942-07 --goal stop
    """
    with naming_flags(_FLAGS):
        result = answer(
            "best", {"horizon": "fire_phase"} | question_from("best", _FLAGS, values, firer=firer)
        )
    if as_json:
        return echo_json(result)
    span = "one shot" if result["horizon"] == "shot" else "the fire phase"
    title = (
        f"{result['firer']} at {result['target']}, range {result['range']}: to {result['goal']} it in {span}"
    )
    click.echo(styled(printable(title), bold=True))
    click.echo("Chance  Breakdown  Ammo lost  How")
    for place, option in enumerate(result["options"]):
        chance, breakdown, depleted = [percent(option[name]) for name in ("chance", "breakdown", "depleted")]
        numbers = f"{chance:>6}  {breakdown:>9}  {depleted:>9}  "
        lines = wrap(option["policy"], 80, initial_indent=numbers, subsequent_indent=" " * len(numbers))
        click.echo(styled("\n".join(lines), bold=place == 0))
    if "depending on how things stand" in result["options"][0]["policy"]:
        click.echo("Steps of the first:")
        for step in result["steps"]:
            click.echo(f"  {step['when']}: {step['shot']}")
    return echo_notes(result)
