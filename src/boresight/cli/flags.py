"""The flags that describe a shot. Each stands for a field of the question, and is read by the same reader."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, get_args

import click

from boresight.charts.terms import Ammo, Facing, Mount, Nationality, Phase, TargetType
from boresight.charts.terrain import TerrainName
from boresight.cli.decorators import F, together
from boresight.errors import BoresightError, InvalidError, quoted
from boresight.questions.rows import read_row
from boresight.units.unit import Motion, Move


class Flag(NamedTuple):
    """`takes` is the value's name in the help, a Literal of the names it accepts, or None for a switch."""

    spelling: str
    field: str
    takes: object
    help: str

    @property
    def name(self) -> str:
        return self.spelling.split()[0].split("/")[0].removeprefix("--").replace("-", "_")


DATE = Flag("--date", "date", "DATE", "The scenario's date: 1944-06, 6/44, June 1944.")
RANGE = Flag("--range -r", "range", "N", "The range in hexes.")
HINDRANCE = Flag("--hindrance", "hindrance", "N", "The total LOS Hindrance.")
AMMO = Flag("--ammo", "ammo", Ammo, "ap, he, heat, apcr, apds, smoke, wp, canister or ife.")
PHASE = Flag("--phase", "phase", Phase, "prep, defensive-first, defensive-final, advancing, bounding-first.")
DRM = Flag("--drm", "drm", "N", "Any further To Hit DRM.")

TARGET = (
    Flag("--target --at", "target", "NAME", "squad, half-squad, crew, smc, gun, truck, or a unit's name."),
    Flag("--terrain", "target.terrain", TerrainName, "The target's terrain: woods, or foxhole,woods."),
    Flag("--tem", "target.tem", "N", "Its TEM, in place of the terrain's."),
    Flag("--facing", "target.facing", Facing, "The facing it shows: front, side or rear."),
    Flag("--turret-facing", "target.turret_facing", Facing, "The turret's, where it differs."),
    Flag("--armor", "target.armor.hull", "F/S", "Hull AF, front and side, of a vehicle you do not name."),
    Flag("--turret-armor", "target.armor.turret", "F/S", "Turret AF, where they differ."),
    Flag("--size", "target.size", "N", "Its Target Size DRM."),
    Flag("--morale", "target.morale", "N", "Its Morale Level, to follow the result to the end."),
    Flag("--moves", "target.moves", Move, "What it did this turn: entered-hex, assault, non-assault..."),
    Flag("--concealed", "target.concealed", None, "It is concealed."),
)
SHOT = (
    RANGE,
    *TARGET,
    Flag("--hull-down", "target.hull_down", None, "It is hull down."),
    Flag("--motion", "target.motion", Motion, "stopped, non-stopped or motion."),
    Flag("--mp-in-los", "target.mp_in_los", "N", "MP it has spent in your LOS."),
    Flag("--mp-in-location", "target.mp_in_location", "N", "MP or MF it has spent in this Location."),
    DATE,
    PHASE,
    AMMO,
    Flag("--target-type", "target_type", TargetType, "vehicle, infantry or area."),
    HINDRANCE,
    DRM,
    Flag("--nationality", "firer.nationality", Nationality, "The firer's nationality."),
    Flag("--mortar", "firer.kind", None, "The gun is a mortar."),
    Flag("--mount", "firer.mount", Mount, "T, ST, RST, 1MT or NT."),
    Flag("--rof", "firer.rof", "N", "The firer's ROF."),
    Flag("--hexspines", "firer.hexspines", "N", "Hexspines turned for this shot."),
    Flag("--acquisition", "firer.acquisition", "N", "Acquisition held: 1 or 2."),
    Flag("--buttoned-up/--crew-exposed", "firer.buttoned_up", None, "How a firing AFV's crew stands."),
    Flag("--bore-sighted", "firer.bore_sighted", None, "The target's Location is Bore Sighted."),
    Flag("--intensive-fire", "intensive_fire", None, "This shot is Intensive Fire."),
    Flag("--deliberate-immobilization", "deliberate_immobilization", None, "Aim at the tracks."),
)
SERIES = (
    Flag(
        "--then-intensive-fire/--no-intensive-fire", "then_intensive_fire", None, "One more shot after ROF."
    ),
    Flag("--spread-mp", "spread_mp", None, "In First Fire, shoot once for every MP, from the first."),
)


def with_flags(*flags: Flag) -> Callable[[F], F]:
    settings = click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="FIELD=VALUE",
        help="Any other field of the question, such as firer.cx=yes. Repeat as needed.",
    )
    return together(*map(_option, flags), settings)


def _option(flag: Flag) -> Callable[[F], F]:
    if flag.takes is None:
        return click.option(flag.spelling, flag.name, is_flag=True, default=None, help=flag.help)
    names = [name.replace("_", "-") for name in get_args(flag.takes)]
    return click.option(
        *flag.spelling.split(),
        flag.name,
        metavar=flag.takes if isinstance(flag.takes, str) else "NAME",
        help=flag.help,
        shell_complete=lambda _context, _parameter, typed: [name for name in names if name.startswith(typed)],
    )


def question_from(
    name: str, flags: Iterable[Flag], values: dict[str, Any], **arguments: object
) -> dict[str, Any]:
    cells = [("ask", name), *arguments.items()]
    for flag in flags:
        value = values[flag.name]
        # --mortar is the one switch whose field is not a yes or no.
        cells.append((flag.field, "mortar" if flag.field == "firer.kind" and value else value))
    for setting in values["settings"]:
        field, equals, value = setting.partition("=")
        cells.append((field, value if equals else True))
    question, unread = read_row(cells)
    if unread:
        raise InvalidError(f"{quoted(unread[0])} is not a field; docs/questions.md lists them", field="--set")
    return question


@contextmanager
def naming_flags(flags: Iterable[Flag]) -> Iterator[None]:
    """Tell the player how to give the field that an error names."""
    try:
        yield
    except BoresightError as error:
        spelling = next((flag.spelling.split()[0] for flag in flags if flag.field == error.field), None)
        if spelling:
            error.field = f"{error.field} ({spelling})"
        raise
