"""`boresight shot`: one shot, explained."""

from typing import Any

import click

from boresight.cli.common.fact_flags import with_facts
from boresight.cli.common.flags import SHOT, Flag, naming_flags, question_from, with_flags
from boresight.cli.common.movers import warn_of_ownerless_flags
from boresight.cli.common.output import echo_json, json_option
from boresight.cli.common.rolling import answer_with_dice, dice_options
from boresight.cli.common.unit_names import stack_names
from boresight.cli.shots.shot_screen import show_shot
from boresight.questions.shots.shot import Shot

_FLAGS = with_facts(Shot, *SHOT, Flag("--san", "san", "N", "The enemy's Sniper Activation Number."))


@click.command()
@click.argument("firer")
@with_flags(*_FLAGS)
@dice_options
@json_option
def command(firer: str, as_json: bool, **values: Any) -> None:
    """The numbers and odds of one shot, and the verdict on your dice.

    FIRER is a gun as on its counter (75L, 37*, PSK) or a unit's name.

    \b
    Example:
      boresight shot 75L --range 6 --target squad --terrain stone-building
      boresight shot "Pz IVH" --at "T-34 M43" -r 8 --facing side --roll 3,4
    """
    with naming_flags(_FLAGS):
        question = question_from("shot", _FLAGS, values, firer=firer)
        warn_of_ownerless_flags(question, values)
        result, made = answer_with_dice("shot", question, values)
    return echo_json(result) if as_json else show_shot(result, stack_names(question), made)
