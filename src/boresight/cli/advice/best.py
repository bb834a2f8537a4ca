"""`boresight best`: which shot to take."""

from typing import Any

import click

from boresight.cli.common.asking import Answer, answer, echo_notes
from boresight.cli.common.fact_flags import with_facts
from boresight.cli.common.flags import SERIES, SHOT, Flag, naming_flags, question_from, with_flags
from boresight.cli.common.layout import echo_wrapped, width
from boresight.cli.common.movers import warn_of_ownerless_flags
from boresight.cli.common.output import echo_json, json_option, percent
from boresight.cli.common.unit_names import stack_names
from boresight.questions.advice.best import Best

_FLAGS = with_facts(
    Best,
    Flag("--goal", "goal", "NAME", "kill (default), stop (or immobilize) or break (or worse)."),
    Flag("--horizon", "horizon", "NAME", "fire-phase (default) or shot."),
    *SHOT,
    *SERIES,
)
_HEADS = "Chance  Breakdown  Ammo lost"
# On a narrower terminal, each way of firing goes below its figures.
_SIDE_BY_SIDE = 56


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
        question = {"horizon": "fire_phase"} | question_from("best", _FLAGS, values, firer=firer)
        warn_of_ownerless_flags(question, values)
        result = answer("best", question)
    if as_json:
        return echo_json(result)
    span = "one shot" if result["horizon"] == "shot" else "the fire phase"
    title = (
        f"{result['firer']} at {result['target']}, range {result['range']}: to {result['goal']} it in {span}"
    )
    echo_wrapped(title, bold=True)
    _show_options(result["options"])
    for line in result.get("skipped", []):
        echo_wrapped(f"Skipped: {line}")
    if "depending on how things stand" in result["options"][0]["policy"]:
        click.echo("Steps of the first:")
        for step in result["steps"]:
            echo_wrapped(f"{step['when']}: {step['shot']}", "    ", lead="  ")
    return echo_notes(result, stack_names(question))


def _show_options(options: list[Answer]) -> None:
    beside = width() >= _SIDE_BY_SIDE
    click.echo(f"{_HEADS}  How" if beside else _HEADS)
    for place, option in enumerate(options):
        chance, breakdown, depleted = [percent(option[name]) for name in ("chance", "breakdown", "depleted")]
        figures = f"{chance:>6}  {breakdown:>9}  {depleted:>9}"
        if not beside:
            click.echo(figures)
        lead = f"{figures}  " if beside else "  "
        echo_wrapped(option["policy"], " " * len(lead), lead=lead, bold=place == 0)
