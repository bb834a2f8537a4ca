"""`oba_landing`: the chance that each hex is in the Blast Area."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from boresight.analysis.oba.landing import HexChance, blast_map, landing_odds
from boresight.board.hexes import Hex, distance, parse_hex
from boresight.charts.terms import Nationality
from boresight.core import limits
from boresight.core.errors import IllegalError, InvalidError
from boresight.core.odds import Odds, grouped
from boresight.questions.oba.battery import AccuracyNumber, AnyMission, Text, read_accuracy, read_mission
from boresight.rules.oba.placement import Accuracy, Request, accuracy, blast_radius, check_correction
from boresight.rules.oba.state import Observer


class OBALanding(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    nationality: Nationality | None = None
    accuracy: AccuracyNumber | None = None
    observer: Observer = "radio"
    mission: AnyMission = "concentration"
    rocket: bool = False
    pre_registered: bool = False
    hindrance: Annotated[int, Meta(ge=0, le=limits.DRM)] = 0
    correction: Annotated[int, Meta(ge=0, le=limits.RANGE)] = 0
    counter: Literal["sr", "ffe"] = "sr"
    convert: bool = False
    blind: bool = False
    hex: Text | None = None


class MapHex(msgspec.Struct, frozen=True):
    """`x` counts hexrows to the right of the AR, and `y` half-hexes below it."""

    hex: str | None
    x: int
    y: int
    range: int
    lands: Fraction
    blast: Fraction


class AccuracyRoll(msgspec.Struct, frozen=True):
    chance: Fraction
    reason: str
    rule: str


class OBALandingAnswer(msgspec.Struct, frozen=True):
    accuracy: AccuracyRoll
    off_target: Odds[str]
    blast_radius: int
    hexes: list[MapHex]
    assumptions: list[str]
    warnings: list[str]


def answer_oba_landing(question: OBALanding) -> OBALandingAnswer:
    radius = blast_radius(read_mission(question.mission, rocket=question.rocket), rocket=question.rocket)
    request = _request(question)
    needed = _accuracy(question, request)
    named = bool(question.hex and question.hex.strip())
    ar = parse_hex(question.hex or "", "hex") if named else Hex(0, 0)
    landings = landing_odds(ar, needed, request)
    errors = grouped(landings, lambda landed: distance(ar, landed))
    return OBALandingAnswer(
        accuracy=AccuracyRoll(landings.chance(ar), needed.reason, needed.rule),
        off_target=Odds({str(hexes): weight for hexes, weight in sorted(errors.weights.items())}),
        blast_radius=radius,
        hexes=[_map_hex(ar, chance, named=named) for chance in blast_map(landings, radius)],
        assumptions=_assumptions(question, request),
        warnings=[],
    )


def _request(question: OBALanding) -> Request:
    ffe = question.counter == "ffe"
    request = Request(
        correction=question.correction,
        blind=question.blind,
        converting=question.convert,
        pre_registered=question.pre_registered,
        rocket=question.rocket,
        hindrance=question.hindrance,
    )
    if request.first_round:
        if ffe or question.convert:
            raise InvalidError("give the hexes from the counter to the AR", field="correction")
        return request
    if question.rocket:
        raise IllegalError("rockets are never Corrected", rule="C1.9")
    if question.convert and (ffe or question.blind):
        raise IllegalError("only an SR that the Observer can see is Corrected and Converted", rule="C1.332")
    if question.correction:
        check_correction(question.correction, ffe=ffe)
    return request


def _accuracy(question: OBALanding, request: Request) -> Accuracy:
    if question.accuracy is None and question.nationality is None:
        worst, best = accuracy(1, request), accuracy(2, request)
        if worst == best:
            return best
        if not best.possible:
            return replace(best, reason="the drm make Accuracy impossible for every nationality")
    return accuracy(read_accuracy(question.nationality, question.accuracy, question.observer), request)


def _map_hex(ar: Hex, chance: HexChance, *, named: bool) -> MapHex:
    across, down = chance.hex.column - ar.column, chance.hex.diagonal - ar.diagonal
    name = str(chance.hex) if named and chance.hex.on_board else None
    return MapHex(name, across, 2 * down + across, distance(ar, chance.hex), chance.lands, chance.blast)


def _assumptions(question: OBALanding, request: Request) -> list[str]:
    assumed = ["The AR is in LOS, and any extra chit was black."]
    if question.convert:
        assumed.append("The Observer can Convert the SR wherever it lands (C1.333).")
    elif not (
        request.rocket or question.counter == "ffe" or (request.first_round and request.pre_registered)
    ):
        assumed.append("An SR has no blast: the map is for an FFE placed later in the hex where it lands.")
    assumed.append("Every hex shown is in play; an offboard hex is never in a Blast Area (C1.321).")
    return assumed
