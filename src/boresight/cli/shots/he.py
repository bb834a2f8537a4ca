"""`boresight he`: the IFT column of an HE attack."""

from typing import Any

import click

from boresight.cli.common.asking import answer
from boresight.cli.common.output import echo_json, json_option, styled


@click.command()
@click.argument("caliber")
@click.option("--source", metavar="NAME", help="gun (default), oba or bomb.")
@click.option("--critical", is_flag=True, help="A Critical Hit.")
@click.option("--halved", is_flag=True, help="Halved, as on the Area Target Type.")
@click.option("--marsh", is_flag=True, help="Into marsh, or at fording units.")
@click.option("--harassing", is_flag=True, help="Harassing Fire.")
@click.option("--fire-group", is_flag=True, help="Part of a Fire Group, so no Heavy Payload.")
@json_option
def command(as_json: bool, **fields: Any) -> None:
    """The IFT column and Heavy Payload DRM of HE of this CALIBER, in mm (C.6, C.7).

    \b
    Example:
      boresight he 250 --source bomb --critical
    """
    result = answer("he", fields)
    if as_json:
        return echo_json(result)
    click.echo(styled(f"{result['column']} FP, {result['drm']:+}", bold=True))
    for step in result["firepower"]:
        click.echo(f"     {step['reason']} ({step['rule']})")
    for step in result["modifiers"]:
        click.echo(f"{step['value']:+4} {step['reason']} ({step['rule']})")
    column, drm = result["rubble_column"], result["rubble_drm"]
    click.echo(f"For rubble and pillboxes: {column} FP, Original DR {drm:+} (C.7, C3.73)")
    return None
