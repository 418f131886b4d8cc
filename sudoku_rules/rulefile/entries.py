"""Reads the entries of `units`, `constraints` and `define` into their models."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..errors import did_you_mean, listed, quote
from ..grid.geometry import parse_cell
from ..kinds import all_kinds, find_kind
from ..kinds.custom import Custom, read_argument, read_params
from ..lowering.builder import Builder
from ..lowering.context import Context
from ..lowering.fields import describe, read_spans, read_text
from ..lowering.kind import Kind
from ..report import Rule
from ..where.syntax import WhereError
from ..where.translate import Arguments
from .document import Location
from .merge import Part
from .validation import validate


@dataclass
class Definition:
    location: Location
    params: tuple[str, ...]
    description: str | None
    keys: dict[str, Any]
    doubt: str | None


@dataclass(slots=True)
class Entry:
    location: Location
    keyword: str
    kind: Kind
    definition: Definition | None = None
    arguments: Arguments = field(default_factory=dict)
    owns_except: bool = True
    doubts: list[str] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    rule_numbers: range = range(0)  # the positions of those among the model's

    def compile(self, build: Builder) -> None:
        before, build = len(build.rules), build.on(self.kind.layer)
        if isinstance(self.kind, Custom):
            self.kind.compile_as(self.keyword, self.arguments, build, self.owns_except)
        else:
            self.kind.compile(build)
        self.rules = build.rules[before:]
        self.rule_numbers = range(before, len(build.rules))
        self.doubts += build.doubts
        build.doubts.clear()

    @property
    def meaning(self) -> str:
        meaning = self.kind.meaning(self.rules)
        described = self.definition and self.definition.description
        return f"{described} ({meaning})" if described else meaning

    @property
    def in_words(self) -> str:
        caption = self.caption if isinstance(self.kind, Custom) else f"{self.caption}: {self.meaning}"
        return caption[:1].upper() + caption[1:]

    def label(self, spell: Callable[[str], str]) -> str:
        """A defined kind's label is its parameters."""
        numbers = (
            number
            for value in self.arguments.values()
            for number in (value if isinstance(value, tuple) else [value])
        )
        return " ".join(map(str, numbers)) or self.kind.label(spell)

    @property
    def caption(self) -> str:
        model = self.kind
        if not isinstance(model, Custom):
            return model.caption()
        meaning = (self.definition and self.definition.description) or model.meaning(self.rules)
        scope = f" (over {', '.join(model.over)})" if model.over else ""
        return f"{model.name or self.keyword}{scope}: {meaning}"


def _read_key(location: Location, data: dict[str, Any], key: str, read: Any) -> Any:
    try:
        return read(data.pop(key))
    except ValueError as error:
        raise (location / key).error(f"{key}: {error}") from None


def _admit(location: Location, model: Custom, context: Context, params: tuple[str, ...]) -> str | None:
    try:
        return model.admit(tuple(filter(None, context.alphabets)), params)
    except WhereError as error:
        raise (location / error.keys[0]).error(str(error)) from None


def _on_layer(context: Context, keys: dict[str, Any], location: Location) -> Context:
    if "layer" not in keys:
        return context
    try:
        return context.on(read_text(keys["layer"]) or " ")
    except ValueError as error:
        raise (location / "layer").error(f"layer: {error}") from None


def read_definition(name: str, part: Part, context: Context) -> Definition:
    location = part.location
    if not name or not name.isprintable():
        raise location.error(f"{quote(name)} cannot name a kind", is_key=True)
    if not isinstance(part.written, dict):
        raise location.error(
            f"expected a definition, with `where:` and a condition, found {describe(part.written)}"
        )
    keys = dict(part.written)
    params = _read_key(location, keys, "params", read_params) if "params" in keys else ()
    description = _read_key(location, keys, "description", read_text) if "description" in keys else None
    for param in set(params).intersection(context.alphabets):
        raise (location / "params").error(f"{quote(param)} names both a parameter and a layer")
    context = _on_layer(context, keys, location)
    model = validate(
        Custom, keys, location, f"the definition of {name}", context, other_keys=("params", "description")
    )
    return Definition(location, params, description, keys, _admit(location, model, context, params))


def read_entry(section: str, part: Part, definitions: dict[str, Definition], context: Context) -> Entry:
    location, written = part.location, part.written
    if isinstance(written, dict) and len(written) > 1:
        found = listed(map(quote, written))
        raise location.error(
            f"an entry has one kind, but this has {found}; indent a kind's keys further than its name"
        )
    if isinstance(written, list) or not written:
        raise location.error(
            f"expected a kind, such as `rows` or `thermo: r1c1 r1c2`, found {describe(written)}"
        )
    keyword, body = next(iter(written.items())) if isinstance(written, dict) else (written, "")
    location = location / keyword if isinstance(written, dict) else location

    definition = definitions.get(keyword) if section == "constraints" else None
    kind = Custom if definition else _kind(section, keyword, location, definitions)
    argument = "cells" if kind is Custom else kind.argument
    keys: dict[str, Any]
    locations: dict[str, Location] = {}
    if isinstance(body, dict) or body == "":
        keys = dict(body) if isinstance(body, dict) else {}
    elif argument:
        keys, locations = {argument: body}, {argument: location}
    else:
        raise location.error(f"{keyword} takes no argument; write `- {keyword}`")

    arguments = _take_arguments(keyword, keys, definition.params, location) if definition else {}
    if definition:
        locations |= {key: definition.location / key for key in definition.keys if key not in keys}
    params = tuple(arguments)
    all_keys = (definition.keys if definition else {}) | keys
    model = validate(
        kind, all_keys, location, keyword, _on_layer(context, all_keys, location), locations, params
    )
    doubt = definition.doubt if definition else None
    if isinstance(model, Custom) and not keys.keys().isdisjoint(("where", "state", "each", "step")):
        doubt = _admit(location, model, context, params)
    doubts = [doubt] if doubt else []
    if "cells" in all_keys and model.is_a_line():
        doubts += _blocks_on_a_line(all_keys["cells"])
    return Entry(location, keyword, model, definition, arguments, "except" in keys, doubts)


def _blocks_on_a_line(cells: object) -> Iterator[str]:
    """`r1c1:r3c3` is nine cells, where a setter who draws a line means three."""
    for span in read_spans(cells):
        if ":" not in span:
            continue
        first, last = map(parse_cell, span.split(":"))
        if first.row != last.row and first.column != last.column:
            yield f"{first}:{last} is a block, read row by row, and not a diagonal; list the cells one by one"


def _kind(section: str, keyword: str, location: Location, definitions: dict[str, Definition]) -> type[Kind]:
    kind = find_kind(keyword)
    if kind and kind.section == section:
        return kind
    if kind or keyword in definitions:
        other = "constraints" if section == "units" else "units"
        raise location.error(f"{keyword} belongs under `{other}`, not `{section}`", is_key=True)
    known = [*all_kinds(), *definitions]
    meant = next((word for word, kind in all_kinds().items() if keyword in kind.aliases), keyword)
    advice = did_you_mean(meant, known)
    if keyword.partition(" ")[0].partition(":")[0] in known:
        advice = "; put a colon and a space after the kind"
    raise location.error(f"there is no kind {quote(keyword)}{advice}", is_key=True)


def _take_arguments(
    keyword: str, keys: dict[str, Any], params: tuple[str, ...], location: Location
) -> Arguments:
    for param in params:
        if param not in keys:
            strays = [key for key in keys if key not in params and key not in Custom.model_fields]
            found = f", not {quote(strays[0])}" if strays and strays[0] != "except" else ""
            raise location.error(f"{keyword} needs its parameter `{param}`{found}", is_key=True)
    return {param: _read_key(location, keys, param, read_argument) for param in params}
