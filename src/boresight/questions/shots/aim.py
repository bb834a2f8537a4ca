"""`aim`: range, Covered Arc and Target Facing from hexes (C.5, C3.2, D3.2)."""

from msgspec import Struct, field

from boresight.board.hexes import Hex, distance, parse_arc, parse_hex, parse_touching
from boresight.charts.terms import Facing
from boresight.core.errors import InvalidError
from boresight.model.counter import Text
from boresight.model.numbers import Note
from boresight.rules.aiming import CONTAINING, Manner, target_facing


class Aim(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """Give `to`, or a `manner` with the hex that it needs: `obstacle`, `entering`, `leaving` or `lower`."""

    origin: Text = field(name="from")
    to: Text | None = None
    ca: Text | None = None
    vertex: Text | None = None
    hexside: Text | None = None
    manner: Manner | None = None
    obstacle: Text | None = None
    leaving: Text | None = None
    entering: Text | None = None
    lower: Text | None = None
    target_ca: Text | None = None
    target_tca: Text | None = None


class AimAnswer(Struct, omit_defaults=True):
    range: int
    to: str
    notes: list[Note]
    in_ca: bool | None = None
    hexspines: int | None = None
    new_ca: str | None = None
    facing: Facing | None = None
    turret_facing: Facing | None = None


def answer_aim(question: Aim) -> AimAnswer:
    origin = parse_hex(question.origin, "from")
    target, notes = _containing(question)
    for name, text, count in (("vertex", question.vertex, 3), ("hexside", question.hexside, 2)):
        if text is None:
            continue
        if all(distance(target, each) for each in parse_touching(text, name, (count,))):
            raise InvalidError(
                f"the aiming point must be on the edge of the target's hex, {target}", field=name
            )
        notes.append(Note("C.5A", f"range is counted to {target}, whatever other hex shares the {name}"))
    answer = AimAnswer(distance(origin, target), str(target), notes)
    if question.ca is not None:
        arc = parse_arc(question.ca, origin, "ca")
        turn = arc.turn_to(target)
        answer.in_ca, answer.hexspines, answer.new_ca = not turn, abs(turn), str(arc.turned(turn))
        if turn and (question.vertex or question.hexside):
            notes.append(Note("C.5B", f"all of {target} must be within the CA, not just the aiming point"))
    _add_facings(answer, question, origin, target)
    return answer


def _containing(question: Aim) -> tuple[Hex, list[Note]]:
    if question.manner is None:
        if question.to is None:
            raise InvalidError("give the hex containing the target, or a manner to find it by", field="to")
        return parse_hex(question.to, "to"), []
    name, note = CONTAINING[question.manner]
    text = getattr(question, name)
    if text is None:
        raise InvalidError(f"give this hex: {note.reason}", field=name)
    found = parse_hex(text, name)
    if question.to is not None and distance(parse_hex(question.to, "to"), found):
        raise InvalidError(f"{note.reason}, which is {found}", field="to")
    if question.leaving and question.entering:
        parse_touching(f"{question.leaving}-{question.entering}", "entering", (2,))
    return found, [note]


def _add_facings(answer: AimAnswer, question: Aim, origin: Hex, target: Hex) -> None:
    hull = parse_arc(question.target_ca, target, "target_ca") if question.target_ca else None
    turret = parse_arc(question.target_tca, target, "target_tca") if question.target_tca else hull
    if turret is None:
        return
    if answer.range == 0:
        answer.notes.append(Note("D3.2", "within the hex, the colored To Hit die gives the facing"))
    elif question.manner == "bypass":
        answer.notes.append(
            Note("D2.32", "a vehicle in Bypass has facings of its own; read them off the map")
        )
    else:
        answer.facing, answer.turret_facing = (
            hull and target_facing(hull, origin),
            target_facing(turret, origin),
        )
