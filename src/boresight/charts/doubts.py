"""Cells of the charts on which the sources differ, or that rest on one source, by weapon and ammunition."""

from typing import NamedTuple

from boresight.charts.terms import Ammo
from boresight.core import limits


class Doubt(NamedTuple):
    warning: str
    ranges: range = range(limits.RANGE + 1)


_APCR = "sources differ on this APCR TK#; check the C7.32 table"

DOUBTS: dict[tuple[str, Ammo | None], Doubt] = {
    ("47L", "apcr"): Doubt(_APCR),
    ("50", "apcr"): Doubt(_APCR, range(19, 25)),
    ("MOL-Projector", "he"): Doubt(
        "the MOL-Projector's TH# and Basic TK# each rest on one source; check its counter"
    ),
    ("BAZ45", "wp"): Doubt("the BAZ45's WP Depletion Number rests on one source; check its counter"),
}
