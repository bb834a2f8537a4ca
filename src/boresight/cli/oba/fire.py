"""`boresight oba fire`: an FFE's attack on one hex."""

from typing import Any

import click

from boresight.cli.common.flags import DATE, TARGET, Flag, naming_flags, question_from, with_flags
from boresight.cli.common.layout import echo_wrapped
from boresight.cli.common.output import echo_json, json_option
from boresight.cli.common.rolling import answer_with_dice, dice_options
from boresight.cli.common.unit_names import stack_names
from boresight.cli.shots.effect_screen import show_effects, show_kill

_FLAGS = (
    Flag("--mission", "mission", "NAME", "concentration (default), harassing, smoke or wp."),
    *TARGET,
    Flag("--friendly", "target.friendly", None, "It is the battery's own side."),
    DATE,
)


@click.command()
@click.argument("caliber")
@with_flags(*_FLAGS, example="target.pinned=yes")
@dice_options
@json_option
def fire(caliber: str, as_json: bool, **values: Any) -> None:
    """What an FFE of this CALIBER, in mm, does to a unit in its Blast Area.

    \b
    Example:
      boresight oba fire 100 --at squad --terrain woods --morale 7
    """
    with naming_flags(_FLAGS):
        question = question_from("oba_fire", _FLAGS, values, caliber=caliber)
        result, made = answer_with_dice("oba_fire", question, values)
    if as_json:
        return echo_json(result)
    names = stack_names(question)
    echo_wrapped(f"{caliber}mm OBA on {names['target'] if len(names) > 1 else result['target']}", bold=True)
    show_kill(result["effect"])
    return show_effects(result, names, made)
