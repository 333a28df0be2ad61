"""The OpenAPI description, made from the very types that the API reads and writes."""

from functools import cache
from importlib.metadata import version
from inspect import getdoc
from typing import Any

import msgspec

from upcard.play.requests import KINDS, NAMING
from upcard.store.exports import Export
from upcard.web import refusals
from upcard.web.routes import api

_AT = "#/components/schemas/"
_TYPED = {"Bonus": "+2+1d4", "Deck": "1-100"}


@cache
def description() -> dict[str, Any]:
    plain = [kind for *_, takes, gives, _ in api.OPERATIONS for kind in (takes, gives) if _is_type(kind)]
    kinds = [Export, *plain, *KINDS.values()]
    found, schemas = msgspec.json.schema_components(kinds, ref_template=_AT + "{name}")
    schema_of: dict[Any, Any] = dict(zip(kinds, found, strict=True))
    for name, kind in KINDS.items():
        _describe_move(name, schemas[schema_of[kind]["$ref"].removeprefix(_AT)])
    _allow_typed(schemas["Entry"])
    schema_of |= {
        "Export": schema_of[Export],
        "Move": {"oneOf": [schema_of[kind] for kind in KINDS.values()]},
    }
    schemas["Refusal"] = {
        "type": "object",
        "required": ["error", "kind"],
        "properties": {
            "error": {"type": "string", "description": "One line, written for the person at the table."},
            "kind": {"enum": sorted({kind for kind, _ in refusals.KINDS.values()})},
            "ways": {"type": "array", "items": {"type": "string"}, "description": "What make_room could be."},
        },
    }
    paths: dict[str, dict[str, Any]] = {}
    for method, path, endpoint, takes, gives, status in api.OPERATIONS:
        operation: dict[str, Any] = {
            "operationId": endpoint.__name__,
            "summary": getdoc(endpoint),
            "responses": {
                str(status): {"description": "Done.", **(_content(schema_of[gives]) if gives else {})},
                "default": {
                    "description": "Refused. Nothing changed.",
                    **_content({"$ref": _AT + "Refusal"}),
                },
            },
        }
        if takes:
            operation["requestBody"] = {"required": True, **_content(schema_of[takes])}
        if "{table" in path:
            number = {"type": "integer", "minimum": 1, "maximum": 10**15 - 1}
            operation["parameters"] = [{"name": "table", "in": "path", "required": True, "schema": number}]
        if endpoint is api.take_seat:
            operation["security"] = []
        paths.setdefault(path.replace(":id", ""), {})[method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Upcard", "version": version("upcard")},
        "security": [{"key": []}],
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    }


def _is_type(kind: object) -> bool:
    return kind is not None and not isinstance(kind, str)


def _content(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def _describe_move(name: str, schema: dict[str, Any]) -> None:
    _allow_typed(schema)
    properties = schema["properties"]
    for field in properties.keys() & NAMING:
        properties[field]["description"] = "By id or by name."
    for field in properties.keys() & {"entries", "foes"}:
        typed = {"type": "string", "examples": ["6 goblins"]}
        properties[field]["items"] = {"anyOf": [typed, properties[field]["items"]]}
    properties["move"] = {"const": name}
    properties["id"] = {"type": "string", "description": "Any unique text. Sent twice, the move counts once."}
    schema.update(required=["move", *schema["required"]], additionalProperties=False)


def _allow_typed(schema: dict[str, Any]) -> None:
    for kind, example in _TYPED.items():
        if field := schema["properties"].get(kind.lower()):
            field["anyOf"].append({"type": "string", "examples": [example]})
