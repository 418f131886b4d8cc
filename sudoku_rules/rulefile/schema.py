"""The JSON Schema of rule files, made from the models. It describes what an ordinary YAML parser reads."""

from ..kinds import all_kinds
from ..kinds.custom import Custom
from ..lowering.fields import CELLS, Schema, one_or_list
from ..lowering.kind import Keys, Kind
from ..lowering.over import OVER_SCHEMA
from ..lowering.styles import Style
from .look import BORDERS, CLUE_LOOKS, GLYPHS
from .rule_file import CLUE_NAME, RuleFile
from .source import bundled, bundled_names
from .spreading import KEYS_OF_WORDS

_NOTHING: Schema = {"type": "null"}
# The use of a defined kind may have anything that `custom` may, and any parameters.
_USE_OF_A_DEFINITION: Schema = {"anyOf": [_NOTHING, CELLS, {"type": "object"}]}
# Of what pydantic says about a model, only these are kept.
_KEPT_KEYWORDS = ("type", "properties", "required", "additionalProperties", "anyOf")


def rule_file_schema() -> Schema:
    """Return the JSON Schema of a whole rule file."""
    top_level = _schema_of_keys(RuleFile)
    top_level["properties"]["define"] |= _schema_of_definitions()
    top_level["properties"]["look"] |= _schema_of_look()
    top_level["properties"]["units"] |= _schema_of_section("units", allows_defined_kinds=False)
    # A schema cannot look up what `define` holds, so other kinds pass in a file that could have defined them.
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "sudoku-rules rule file",
        **top_level,
        "anyOf": [{"required": ["size"]}, {"required": ["extends"]}, {"required": ["clues"]}],
        "if": _schema_of_file_with_no_definitions(),
        "then": {
            "properties": {"constraints": _schema_of_section("constraints", allows_defined_kinds=False)}
        },
        "else": {"properties": {"constraints": _schema_of_section("constraints", allows_defined_kinds=True)}},
    }


def _schema_of_file_with_no_definitions() -> Schema:
    """Return the schema of a file that has no `define`, and is sure to inherit none."""
    plain_rulesets = [name for name in bundled_names() if "define" not in bundled(name).document.data]
    return {"not": {"required": ["define"]}, "properties": {"extends": {"enum": plain_rulesets}}}


def _schema_of_definitions() -> Schema:
    """Return the schema of `define`. A definition has the keys of `custom`, and two more."""
    definition = _schema_of_keys(Custom)
    definition["properties"] |= {
        "params": one_or_list({"type": "string"}),
        "at": CLUE_NAME,
    }
    return {"type": ["object", "null"], "additionalProperties": definition}


def _schema_of_look() -> Schema:
    """Return the schema of `look`."""

    def by_name(item: Schema) -> Schema:
        return {"type": "object", "additionalProperties": item}

    glyphs = by_name({"enum": list(GLYPHS)})
    sections = {
        "symbols": glyphs,
        "layers": by_name({"anyOf": [{"const": BORDERS}, glyphs]}),
        "clues": by_name({"enum": list(CLUE_LOOKS)}),
        "kinds": by_name(_schema_of_keys(Style)),
    }
    return {"type": ["object", "null"], "properties": sections, "additionalProperties": False}


def _schema_of_section(section: str, allows_defined_kinds: bool) -> Schema:
    """Return the schema of `units` or `constraints`. An entry is a keyword, or a mapping that has one."""
    bodies = {
        keyword: _schema_of_body(kind) for keyword, kind in all_kinds().items() if kind.section == section
    }
    forms: list[Schema] = []
    for keyword, body in bodies.items():
        if _NOTHING in body["anyOf"]:
            forms.append({"const": keyword, "description": body["description"]})
    forms.append(
        {
            "type": "object",
            "minProperties": 1,
            "maxProperties": 1,
            "properties": bodies,
            "additionalProperties": _USE_OF_A_DEFINITION if allows_defined_kinds else False,
        }
    )
    if allows_defined_kinds:
        forms.append({"type": "string", "not": {"enum": list(bodies)}})
    return {"type": ["array", "null"], "items": {"anyOf": forms}}


def _schema_of_body(kind: type[Kind]) -> Schema:
    """Return the schema of what follows a kind's keyword: its keys, or perhaps nothing, or its argument."""
    keys = _schema_of_keys(kind)
    required = {name for name, field in kind.model_fields.items() if field.is_required()}
    forms = [keys]
    if not required:
        forms.append(_NOTHING)
    if kind.argument and required <= {kind.argument}:
        forms.append(keys["properties"][kind.argument])
    if "cells" in kind.model_fields:
        forms.append(_with_clues(keys))
    return {"description": kind.summary(), "anyOf": forms}


def _with_clues(keys: Schema) -> Schema:
    """Return the schema of a kind's keys when `at`, `over` or a clue's name stands for its cells."""
    properties = {key: {"anyOf": [schema, CLUE_NAME]} for key, schema in keys["properties"].items()}
    del properties["cells"]
    required = [key for key in keys.get("required", ()) if key != "cells"]
    numbers = [key for key in properties if key not in KEYS_OF_WORDS]
    ways_to_be_placed: list[Schema] = [{"required": ["at"]}, {"required": ["over"]}]
    ways_to_be_placed += [{"required": [key], "properties": {key: CLUE_NAME}} for key in numbers]
    properties |= {"at": CLUE_NAME, "over": OVER_SCHEMA}
    return {**keys, "properties": properties, "required": required, "allOf": [{"anyOf": ways_to_be_placed}]}


def _schema_of_keys(model: type[Keys]) -> Schema:
    """Return pydantic's schema of a model, less its titles and the defaults that say nothing."""
    schema = model.model_json_schema()
    for key_schema in schema["properties"].values():
        key_schema.pop("title", None)
        if "default" in key_schema and key_schema["default"] in (None, []):
            del key_schema["default"]
    if model is Custom:  # a walk needs no `where`
        del schema["required"]
        schema["anyOf"] = [{"required": [key]} for key in ("where", "each", "step")]
    return {keyword: schema[keyword] for keyword in _KEPT_KEYWORDS if keyword in schema}
