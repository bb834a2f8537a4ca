"""`boresight aim`: range and Covered Arc from hexes."""

from typing import Any

import click

from boresight.cli.common.asking import answer
from boresight.cli.common.layout import echo_wrapped
from boresight.cli.common.output import echo_json, json_option, styled


@click.command()
@click.argument("origin", metavar="FROM")
@click.argument("to", required=False)
@click.option("--ca", metavar="HEX-HEX", help="The firer's Covered Arc.")
@click.option("--vertex", metavar="HEX-HEX-HEX", help="A vertex aiming point.")
@click.option("--hexside", metavar="HEX-HEX", help="A hexside aiming point.")
@click.option("--manner", metavar="NAME", help="bypass, snap-shot, rowhouse, underbelly or cliff: finds TO.")
@click.option("--obstacle", metavar="HEX", help="For bypass: the hex of the obstacle.")
@click.option("--entering", metavar="HEX", help="For snap-shot and underbelly: the hex being entered.")
@click.option("--leaving", metavar="HEX", help="For rowhouse: the hex being left.")
@click.option("--lower", metavar="HEX", help="For cliff: the hex at its foot.")
@click.option("--target-ca", metavar="HEX-HEX", help="The target's VCA, for its Target Facing.")
@click.option("--target-tca", metavar="HEX-HEX", help="The target's TCA, where it differs.")
@json_option
def command(origin: str, as_json: bool, **fields: Any) -> None:
    """Range, Covered Arc and Target Facing, FROM one hex TO another (C.5).

    \b
    Example:
      boresight aim T4 V4 --ca T3-U4 --vertex V4-U4-U5
    """
    result = answer("aim", {"from": origin, **fields})
    if as_json:
        return echo_json(result)
    click.echo(styled(f"Range {result['range']} to {result['to']}", bold=True))
    if result.get("in_ca"):
        click.echo("The target is within the CA.")
    elif turn := result.get("hexspines"):
        click.echo(f"Outside the CA: turn {turn} hexspine{'s' * (turn > 1)}, to {result['new_ca']}.")
    if facings := [
        f"{part} {result[key]}"
        for part, key in (("hull", "facing"), ("turret", "turret_facing"))
        if key in result
    ]:
        click.echo(f"Target Facing: {', '.join(facings)} (D3.2)")
    for note in result["notes"]:
        echo_wrapped(f"Note: {note['reason']} ({note['rule']})")
    return None
