"""Reads the entries of `units`, `constraints` and `define` into their models."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from inspect import Parameter
from typing import TYPE_CHECKING, Any

from .. import advice
from ..errors import RulesetError, did_you_mean, error_for, listed, quote
from ..grid.geometry import Group, parse_cell
from ..kinds import all_kinds, find_kind
from ..lowering.builder import Builder, Spread
from ..lowering.context import Context
from ..lowering.fields import read_spans
from ..lowering.functions import Function
from ..lowering.kind import Kind
from ..lowering.vocabulary import spelled_argument
from ..lowering.words import describe
from ..report import Rule
from .document import Location
from .spec import Part
from .validation import context_of_layer, function_of, lacking_key, validate

# The condition language is slow to import, and most files do not use it.
if TYPE_CHECKING:
    from ..where.translate import Arguments
    from .definitions import Definition

# The keys that make up the condition of a `custom` entry or of a definition.
CONDITION_KEYS = ("where", "state", "each", "step")


@dataclass(slots=True)
class Entry:
    """One use of a kind in a file, and the rules that it has made once it is compiled."""

    location: Location
    keyword: str
    kind: Kind  # with its keys read; for a defined kind it is a Custom
    definition: "Definition | None" = None
    arguments: "Arguments" = field(default_factory=dict)  # for the definition's parameters
    owns_except: bool = True  # whether `except` is written in the entry itself, and not in its definition
    doubts: list[str] = field(default_factory=list)
    spread: Spread | None = None  # if it is one of those that an entry with `at` or `over` stands for
    describes_its_groups: bool = True  # whether any description stands beside any `over`
    rules: list[Rule] = field(default_factory=list)
    rule_numbers: range = range(0)  # the positions of those among the model's

    def compile(self, build: Builder) -> None:
        """Add the entry's rules and checks to a model, and keep the rules and doubts that come of it."""
        first_rule_number = len(build.rules)
        build = build.on(self.kind.layer)
        build.spread = self.spread
        self.kind.compile_as(self.keyword, self.arguments, build, self.owns_except)
        self.rules = build.rules[first_rule_number:]
        self.rule_numbers = range(first_rule_number, len(build.rules))
        self.doubts += build.doubts
        build.doubts.clear()

    @property
    def subject(self) -> str:
        """What a mistake calls the entry: its keyword, and its place if the file has not written that."""
        if self.spread is None:
            return self.keyword
        cells: Group = self.kind.cells  # type: ignore[attr-defined]
        return f"{self.keyword} at {self.spread.start or cells[0]}"

    def label(self, spell: Callable[[str], str]) -> str:
        """Return the numbers on the entry's marks in a drawing. Those of a defined kind are its arguments."""
        return " ".join(map(spelled_argument, self.arguments.values())) or self.kind.label(spell)


@dataclass(frozen=True)
class WrittenEntry:
    """An entry whose kind is known, and whose keys have yet to be read."""

    location: Location
    keyword: str
    kind_class: type[Kind]
    definition: "Definition | None"
    keys: dict[str, Any]  # its own, with any arguments of its definition
    inherited_keys: dict[str, Any]  # those of its definition
    key_locations: dict[str, Location]  # of the keys that are not written under its keyword
    # If its condition is a Python function, those parameters of that which are keys.
    parameters: tuple[Parameter, ...] | None = None
    placed_names: tuple[str, ...] = ()  # and those that take a clue, `row` or `col`

    @classmethod
    def of(
        cls, section: str, part: Part, definitions: dict[str, "Definition"], context: Context
    ) -> "WrittenEntry":
        """Return an entry of `units` or `constraints`."""
        keyword, body = _split_entry(part)
        location = part.location / keyword if isinstance(part.written, dict) else part.location
        definition = definitions.get(keyword) if section == "constraints" else None
        kind_class = _find_built_in_kind(section, "custom" if definition else keyword, location, definitions)

        key_locations: dict[str, Location] = {}
        if isinstance(body, dict):
            keys = dict(body)
        elif body == "":
            keys = {}
        else:
            argument_key = _argument_key(kind_class, keyword, location)
            keys = {argument_key: body}
            key_locations[argument_key] = location
        inherited_keys = definition.keys if definition else {}
        if definition and any(key in keys for key in CONDITION_KEYS if key not in definition.params):
            # The description is of the condition that this entry replaces.
            inherited_keys = {key: value for key, value in inherited_keys.items() if key != "description"}
        if definition:
            for key in inherited_keys.keys() - (keys.keys() - set(definition.params)):
                key_locations[key] = definition.location / key
        written = cls(location, keyword, kind_class, definition, keys, inherited_keys, key_locations)
        if "where" not in kind_class.model_fields:
            return written
        function = function_of(written.values(), written.location_of("where"), context)
        return written._with_function(function, context) if function else written

    def _with_function(self, function: Function, context: Context) -> "WrittenEntry":
        """Return this entry with the keys that it inherits from the function that is its `where`."""
        from ..kinds.in_python import InPython

        inherited_keys = {**function.keys, **self.inherited_keys}
        if "cells" in self.keys and "over" in function.keys:
            inherited_keys.pop("over")
        all_keys = inherited_keys | self.keys
        placed_names = tuple(
            name for name in function.placed_names(context.clues.names) if name not in all_keys
        )
        parameters = [
            each for each in function.key_parameters(context.alphabets) if each.name not in placed_names
        ]
        if function.description and all(parameter.name != "description" for parameter in parameters):
            inherited_keys.setdefault("description", function.description)
        return replace(
            self,
            kind_class=InPython,
            inherited_keys=inherited_keys,
            parameters=tuple(parameters),
            placed_names=placed_names,
        )

    @property
    def params(self) -> tuple[str, ...]:
        if self.parameters is not None:
            return tuple(parameter.name for parameter in self.parameters)
        return self.definition.params if self.definition else ()

    @property
    def takes_cells(self) -> bool:
        """Whether its kind takes `cells`, and so `at` and `over` too."""
        return "cells" in self.kind_class.model_fields

    @property
    def describes_its_groups(self) -> bool:
        """Whether whoever wrote its description knew its `over`, which a definition's author may not have."""
        if "description" in self.keys:
            return True
        defined_keys = self.definition.keys if self.definition else {}
        return "over" not in self.keys and "over" in defined_keys and "description" in defined_keys

    def values(self) -> dict[str, Any]:
        """Return what it or its definition has under each key."""
        return self.inherited_keys | self.keys

    def has_own_key(self, key: str) -> bool:
        """Return whether it has `at` or `over` in our sense. A parameter may have the same name."""
        return self.takes_cells and key in self.values() and key not in self.params

    def error_in(self, key: str, cause: str) -> RulesetError:
        """Return the error for a mistake in the value of a key."""
        return self.location_of(key).error(f"{key}: {cause}")

    def location_of(self, key: str) -> Location:
        """Return where a key is written."""
        return self.key_locations.get(key, self.location / key)

    def changed(self, left_out: Sequence[str], added: dict[str, Any], placed_by: str) -> "WrittenEntry":
        """Return a copy that lacks some keys and has others. Its `cells` are placed at another key."""
        kept_params = [key for key in ("at", "over") if key in self.params]
        keys = {key: value for key, value in self.keys.items() if key not in left_out or key in kept_params}
        inherited_keys = {key: value for key, value in self.inherited_keys.items() if key not in left_out}
        key_locations = self.key_locations | {"cells": self.location_of(placed_by)}
        return replace(self, keys=keys | added, inherited_keys=inherited_keys, key_locations=key_locations)

    def read(self, context: Context) -> Entry:
        """Return the entry with its keys read, but not yet compiled."""
        definition = self.definition
        entry_keys = dict(self.keys)
        arguments: Arguments = {}
        if self.parameters is not None:
            arguments = self._arguments_of_function(self.parameters)
        elif definition:
            arguments = definition.take_arguments(entry_keys, self.keyword, self.location)
        all_keys = self.inherited_keys | entry_keys
        if self.parameters:
            all_keys = {key: value for key, value in all_keys.items() if key not in arguments}
        kind = self._validate(all_keys, context)

        # A definition's condition has been checked already, but an entry may replace it.
        doubt = definition.doubt if definition else None
        if self.parameters is None and any(key in entry_keys for key in CONDITION_KEYS):
            from .definitions import check_condition

            doubt = check_condition(kind, self.params, context, self.location)
        doubts = [doubt] if doubt else []
        has_spans = not isinstance(all_keys.get("cells", ()), tuple)
        if has_spans and kind.is_a_line():
            doubts += _doubts_about_blocks(all_keys["cells"])
        owns_except = "except" in entry_keys
        entry = Entry(self.location, self.keyword, kind, definition, arguments, owns_except, doubts)
        entry.describes_its_groups = self.describes_its_groups
        return entry

    def _arguments_of_function(self, parameters: Sequence[Parameter]) -> "Arguments":
        """Return the values that it gives for its function's parameters. One with a default needs none.

        A default that a file could have written is among them, since a player must be told it.
        """
        from ..kinds.in_python import read_argument_for

        values = self.values()
        arguments = {}
        for parameter in parameters:
            name = parameter.name
            if name in values:
                try:
                    arguments[name] = read_argument_for(parameter, values[name])
                except ValueError as error:
                    raise self.error_in(name, str(error)) from None
            elif isinstance(parameter.default, int | float | str):
                arguments[name] = parameter.default
            elif parameter.default is parameter.empty:
                cause = f"{self.keyword} needs its parameter `{name}`; only the first takes the cells' values"
                raise self.location.error(cause, is_key=True)
        return arguments

    def check(self, context: Context, open_keys: Sequence[str]) -> None:
        """Raise RulesetError for the mistakes that show although the values of some keys are not known."""
        stand_ins = {key: "0" for key in open_keys if key in self.params}
        try:
            self.changed(open_keys, stand_ins, placed_by="at").read(context)
        except RulesetError as error:
            excused = [lacking_key(self.keyword, key) for key in open_keys]
            if mistakes := [mistake for mistake in error.mistakes if mistake.message not in excused]:
                raise error_for(mistakes) from None

    def _validate(self, keys: dict[str, Any], context: Context) -> Kind:
        layer_context = context_of_layer(context, keys, self.location)
        spreading_keys = [key for key in ("at", "over") if key not in self.kind_class.model_fields]
        return validate(
            self.kind_class,
            keys,
            self.location,
            self.keyword,
            layer_context,
            key_locations=self.key_locations,
            taken_keys=(*self.params, *(spreading_keys if self.takes_cells else ())),
        )


def _split_entry(part: Part) -> tuple[str, Any]:
    """Return an entry's keyword and what follows its colon, which is empty text if there is nothing."""
    written = part.written
    if isinstance(written, list) or not written:
        raise part.location.error(
            f"expected a kind, such as `rows` or `thermo: r1c1 r1c2`, found {describe(written)}"
        )
    if not isinstance(written, dict):
        return written, ""
    if len(written) > 1:
        keywords = listed(map(quote, written))
        raise part.location.error(
            f"an entry has one kind, but this has {keywords}; indent a kind's keys further than its name"
        )
    (keyword,) = written
    return keyword, written[keyword]


def _find_built_in_kind(
    section: str, keyword: str, location: Location, definitions: dict[str, "Definition"]
) -> type[Kind]:
    """Return the kind of a keyword, or raise RulesetError if that section has none."""
    kind_class = find_kind(keyword)
    if kind_class and kind_class.section == section:
        return kind_class
    if kind_class or keyword in definitions:
        other_section = "constraints" if section == "units" else "units"
        raise location.error(f"{keyword} belongs under `{other_section}`, not `{section}`", is_key=True)
    ending = _advice_on_unknown_kind(keyword, definitions)
    raise location.error(f"there is no kind {quote(keyword)}{ending}", is_key=True)


def _advice_on_unknown_kind(keyword: str, definitions: dict[str, "Definition"]) -> str:
    """Return the end of the message about a keyword that is no kind."""
    kinds = all_kinds()
    known_keywords = [*kinds, *definitions]
    # To YAML, both `thermo r1c1 r1c2` and `thermo:r1c1 r1c2` are one text.
    first_word, _, _ = keyword.replace(":", " ").partition(" ")
    if first_word in known_keywords:
        return "; put a colon and a space after the kind"
    for known_keyword, kind_class in kinds.items():
        if keyword in kind_class.aliases:
            return did_you_mean(known_keyword, known_keywords)
    return did_you_mean(keyword, known_keywords) or f"; one in Python is given with {advice.setting('kinds')}"


def _argument_key(kind_class: type[Kind], keyword: str, location: Location) -> str:
    """Return the key that `kind: ARGUMENT` fills, or raise RulesetError if the kind has none."""
    if not kind_class.argument:
        raise location.error(f"{keyword} takes no argument; write `- {keyword}`")
    return kind_class.argument


def _doubts_about_blocks(cells: object) -> Iterator[str]:
    """Yield a doubt for each block in a line: `r1c1:r3c3` is nine cells, where a setter means three."""
    for span in read_spans(cells):
        if ":" not in span:
            continue
        first, last = map(parse_cell, span.split(":"))
        if first.row != last.row and first.column != last.column:
            yield f"{first}:{last} is a block, read row by row, and not a diagonal; list the cells one by one"
