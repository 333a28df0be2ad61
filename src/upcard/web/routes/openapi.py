"""The OpenAPI description, made from the very types that the API reads and writes."""

from functools import cache
from importlib.metadata import version
from inspect import getdoc
from typing import Any

import msgspec

from upcard.play.decoding import ACTIONS, AS_TEXT, Envelope
from upcard.play.naming import named_fields
from upcard.rules.entry import Entry
from upcard.store.exports import Export
from upcard.web import refusals
from upcard.web.routes import api

_AT = "#/components/schemas/"
_EXAMPLES = {_AT + kind.__name__: example for kind, example in AS_TEXT.items()}


@cache
def description() -> dict[str, Any]:
    plain = [kind for *_, takes, gives, _ in api.OPERATIONS for kind in (takes, gives) if _is_type(kind)]
    kinds = [Export, Envelope, *plain, *ACTIONS.values()]
    found, schemas = msgspec.json.schema_components(kinds, ref_template=_AT + "{name}")
    schema_of: dict[Any, Any] = dict(zip(kinds, found, strict=True))
    shared = schemas.pop(Envelope.__name__)["properties"]
    for name, kind in ACTIONS.items():
        _describe_move(name, kind, schemas[schema_of[kind]["$ref"].removeprefix(_AT)], shared)
    _allow_text(schemas[Entry.__name__])
    schema_of |= {
        "Export": schema_of[Export],
        "Move": {"oneOf": [schema_of[kind] for kind in ACTIONS.values()]},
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


def _describe_move(name: str, kind: type, schema: dict[str, Any], shared: dict[str, Any]) -> None:
    _allow_text(schema)
    for field in named_fields(kind):
        schema["properties"][field]["description"] = "By id or by name."
    schema["properties"] |= {"move": {"const": name}, **shared}
    schema.update(required=["move", *schema["required"]], additionalProperties=False)


def _allow_text(schema: Any) -> None:
    """Wherever this schema asks for something that may be typed instead, say so."""
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        _allow_text(part)
    if isinstance(schema, dict) and (example := _EXAMPLES.get(str(schema.get("$ref")))):
        schema["anyOf"] = [{"type": "string", "examples": [example]}, {"$ref": schema.pop("$ref")}]
