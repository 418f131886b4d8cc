"""The JSON Schema of rule files, made from the models. It describes what an ordinary YAML parser reads."""

from typing import Any

from ..kinds import all_kinds
from ..kinds.custom import Custom
from ..lowering.fields import CELLS, WORD, Schema, one_or_list
from ..lowering.kind import Keys, Kind
from .rule_file import RuleFile
from .source import bundled, bundled_names

_NOTHING: Schema = {"type": "null"}


def _keys(model: type[Keys]) -> Schema:
    schema = model.model_json_schema()
    for key in schema["properties"].values():
        key.pop("title", None)
        if key.get("default", 0) in (None, []):
            del key["default"]
    return {
        key: schema[key]
        for key in ("type", "properties", "required", "additionalProperties")
        if key in schema
    }


def _entry(kind: type[Kind]) -> Schema:
    keys = _keys(kind)
    required = set(keys.get("required", ()))
    forms = [keys] + [_NOTHING] * (not required)
    if kind.argument and required <= {kind.argument}:
        forms.append(keys["properties"][kind.argument])
    return {"description": kind.summary(), "anyOf": forms}


def _entries(section: str, defined: Schema | None) -> Schema:
    kinds = {keyword: kind for keyword, kind in all_kinds().items() if kind.section == section}
    bodies = {keyword: _entry(kind) for keyword, kind in kinds.items()}
    bare: list[Any] = [
        {"const": keyword, "description": body["description"]}
        for keyword, body in bodies.items()
        if _NOTHING in body["anyOf"]
    ]
    keyed = {"type": "object", "minProperties": 1, "maxProperties": 1, "properties": bodies}
    forms = [*bare, keyed | {"additionalProperties": defined or False}]
    if defined:
        forms.append({"type": "string", "not": {"enum": list(kinds)}})
    return {"type": ["array", "null"], "items": {"anyOf": forms}}


def rule_file_schema() -> Schema:
    schema, custom = _keys(RuleFile), _keys(Custom)
    keys = schema["properties"]
    own = {"params": one_or_list({"type": "string"}), "description": WORD}
    keys["define"] |= {
        "type": ["object", "null"],
        "additionalProperties": custom | {"properties": custom["properties"] | own},
    }
    keys["units"] |= _entries("units", None)
    # A schema cannot look up what `define` holds, so other kinds pass in a file that could have defined them.
    use = {"anyOf": [_NOTHING, CELLS, {"type": "object"}]}
    plain = [name for name in bundled_names() if "define" not in bundled(name).document.data]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "sudoku-rules rule file",
        **schema,
        "anyOf": [{"required": ["size"]}, {"required": ["extends"]}],
        "if": {"not": {"required": ["define"]}, "properties": {"extends": {"enum": plain}}},
        "then": {"properties": {"constraints": _entries("constraints", None)}},
        "else": {"properties": {"constraints": _entries("constraints", use)}},
    }
