"""All that the Shot screen shows, in one call, so that its parts can never disagree."""

from typing import Any

from msgspec import Struct

from boresight.core.errors import BoresightError
from boresight.formats.shapes import read_as
from boresight.questions.shots.shot import Shot, ShotAnswer, answer_shot
from boresight.web.page.facts import facts_of
from boresight.web.page.form import Control, controls
from boresight.web.page.line import CopiedLine, line_of


class ShotView(Struct, omit_defaults=True):
    controls: list[Control]
    answer: ShotAnswer | None = None
    line: CopiedLine | None = None
    refusal: dict[str, str | None] | None = None


def shot_view(document: object) -> ShotView:
    fields: dict[str, Any] = document if isinstance(document, dict) else {}
    facts = facts_of(fields)
    try:
        question = read_as(document, Shot)
        answer = answer_shot(question)
    except BoresightError as error:
        return ShotView(controls(facts, fields, error.field), refusal=error.as_answer()["error"])
    return ShotView(controls(facts, fields), answer, line_of(question, answer))
