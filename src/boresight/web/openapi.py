"""The OpenAPI document, made from the types that read the questions and write the answers."""

from fractions import Fraction
from functools import cache
from typing import Any, Literal, get_origin

import msgspec

from boresight import __version__
from boresight.core import limits
from boresight.core.odds import Odds
from boresight.questions import MODULES, handler

_REFERENCE = "#/components/schemas/{name}"
_CHANCE = {"type": "string", "pattern": r"^\d+(/\d+)?$", "description": "An exact fraction, such as 7/27."}
_ID = {"description": "Any value. The answer echoes it."}


class Fault(msgspec.Struct):
    kind: Literal["invalid", "illegal", "unsupported"]
    message: str
    field: str | None
    rule: str | None


class Failure(msgspec.Struct):
    error: Fault


@cache
def document() -> dict[str, Any]:
    handlers = [handler(name) for name in MODULES]
    kinds = [*[each.question for each in handlers], *[each.answer for each in handlers], Failure]
    references, schemas = msgspec.json.schema_components(kinds, schema_hook=_as_text, ref_template=_REFERENCE)
    for schema in schemas.values():
        _allow_blank_defaults(schema)
    questions, answers, failure = references[: len(MODULES)], references[len(MODULES) : -1], references[-1]
    for name, reference in zip(MODULES, questions, strict=True):
        schemas[f"ask_{name}"] = _asking(name, schemas[reference["$ref"].rpartition("/")[2]])
    asks = [{"$ref": _REFERENCE.format(name=f"ask_{name}")} for name in MODULES]
    operation = {
        "operationId": "ask",
        "summary": "Answer one question",
        "requestBody": {"required": True, **_body("A question. `ask` says which.", {"oneOf": asks})},
        "responses": {
            "200": _body("The answer.", {"anyOf": answers}),
            "400": _body("The question is `invalid`; `field` says where.", failure),
            "413": _body(f"The body is over {limits.LINE_BYTES:,} bytes.", failure),
            "422": _body("The rules forbid it (`illegal`), or it is `unsupported`.", failure),
            "500": _body("A fault in Boresight itself.", failure),
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Boresight", "version": __version__},
        "paths": {"/api/v1/ask": {"post": operation}},
        "components": {"schemas": schemas},
    }


def _allow_blank_defaults(schema: dict[str, Any]) -> None:
    """The reader takes blank text for a field left out, so a field that is blank by default may be blank."""
    for field in schema.get("properties", {}).values():
        if field.get("default") == "":
            field.pop("pattern", None)


def _asking(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    """A question's own fields, with the two that every question may have."""
    required = [*schema.get("required", ()), *(() if name == "shot" else ("ask",))]
    properties = {"ask": {"const": name}, "id": _ID, **schema["properties"]}
    return schema | {"title": name, "properties": properties, "required": required}


def _body(description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _as_text(kind: type) -> dict[str, Any]:
    if kind is Fraction:
        return dict(_CHANCE)
    if (get_origin(kind) or kind) is Odds:
        return {"type": "object", "additionalProperties": _CHANCE, "description": "Chances that sum to 1."}
    raise NotImplementedError(kind)
