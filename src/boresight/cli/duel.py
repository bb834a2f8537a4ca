"""`boresight duel`: a Gun Duel."""

from typing import Any

import click

from boresight.charts.terms import AMMO_NAMES
from boresight.cli.asking import answer, echo_notes, echo_wrapped
from boresight.cli.flags import DATE, HINDRANCE, RANGE, Flag, naming_flags, question_from, with_flags
from boresight.cli.output import echo_json, echo_odds, json_option, percent, styled
from boresight.cli.shot_screen import listed, steps

_FLAGS = (
    RANGE,
    DATE,
    HINDRANCE,
    Flag("--moves", "attacker.moves", "NAME", "What the ATTACKER has done (default entered-hex)."),
    Flag("--motion", "attacker.motion", "NAME", "stopped (default) or non-stopped."),
    Flag("--mp-in-los", "attacker.mp_in_los", "N", "MP that the ATTACKER has spent in LOS."),
    Flag("--hexspines", "defender.hexspines", "N", "Hexspines that the DEFENDER must turn."),
    Flag("--terrain", "defender.terrain", "NAME", "The DEFENDER's terrain."),
    Flag("--renewed", "renewed", None, "A second duel between the two, in which ROF counts."),
)
_FIRST = {
    "attacker": "The ATTACKER fires first.",
    "defender": "The DEFENDER fires first.",
    "lower_roll": "The lower Final DR fires first; equal ones fire together.",
}


@click.command()
@click.argument("attacker")
@click.argument("defender")
@with_flags(*_FLAGS)
@json_option
def command(attacker: str, defender: str, as_json: bool, **values: Any) -> None:
    """A Gun Duel between the moving ATTACKER and a DEFENDER (C2.2401).

    \b
    Example:
      boresight duel "T-34/85" "PaK 40" --range 5 --hexspines 1 --terrain woods
    """
    with naming_flags(_FLAGS):
        question = question_from("duel", _FLAGS, values, attacker=attacker, defender=defender)
        moved = "moves" not in question["attacker"]
        question["attacker"].setdefault("moves", ["entered_hex"])
        result = answer("duel", question)
    if as_json:
        return echo_json(result)
    for side, name in result["names"].items():
        why = f": {steps(result['modifiers'][side])}" if result["modifiers"][side] else ""
        ammo, drm = AMMO_NAMES[result["ammo"][side]], result["duel_drm"][side]
        echo_wrapped(f"{side.upper()} {name} fires {ammo}, Gun Duel DRM {drm:+}{why}")
    click.echo(styled(_FIRST[result["first"]], bold=True))
    echo_odds(result["odds"])
    for side, fate in result["fates"].items():
        echo_wrapped(
            f"{side.upper()} ends: {listed(fate)}; its shot is voided {percent(result['voided'][side])}"
        )
    result["assumptions"] += ["the ATTACKER has entered a new hex"] * moved
    return echo_notes(result)
