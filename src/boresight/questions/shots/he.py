"""`he`: the IFT column of an HE attack, with its Heavy Payload (C.6, C.7)."""

from typing import Annotated

from msgspec import Meta, Struct

from boresight.core.errors import IllegalError
from boresight.model.numbers import Modifier, Note, total
from boresight.rules.effects.firepower import AREA, HARASSING, MARSH, Source, he_round, strength

Caliber = Annotated[int, Meta(ge=20, le=2000)]


class HE(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """`halved` is the Area Target Type's halving, which a Critical Hit undoes; `marsh` is not undone."""

    caliber: Caliber
    source: Source = "gun"
    critical: bool = False
    halved: bool = False
    marsh: bool = False
    harassing: bool = False
    fire_group: bool = False


class HEAnswer(Struct):
    column: int
    drm: int
    modifiers: tuple[Modifier, ...]
    firepower: tuple[Note, ...]
    rubble_column: int
    rubble_drm: int
    """Added to the Original DR when testing for rubble or a pillbox; a Critical Hit adds nothing (C3.73)."""


def answer_he(question: HE) -> HEAnswer:
    if question.harassing and question.source != "oba":
        raise IllegalError("only OBA has Harassing Fire", rule="C1.72")
    full = he_round(question.caliber, question.source)
    wanted = ((AREA, question.halved), (HARASSING, question.harassing), (MARSH, question.marsh))
    cuts = [cut for cut, applies in wanted if applies]
    plain, actual = [
        strength(full, cuts, critical=critical, heavy_payload=not question.fire_group)
        for critical in (False, question.critical)
    ]
    return HEAnswer(
        actual.column, total(actual.payload), actual.payload, actual.steps, plain.column, total(plain.payload)
    )
