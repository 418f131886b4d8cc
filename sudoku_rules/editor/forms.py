"""The form with which the page adds an entry of each kind, and the entry that a filled form stands for."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from ..errors import SudokuRulesError, did_you_mean, quote
from ..grid.geometry import Group, spell_cells
from ..kinds import all_kinds
from ..kinds.custom import Custom
from ..lowering.fields import CELLS_READER, GROUPS_READER
from ..lowering.functions import name_in
from ..lowering.kind import Kind
from ..rulefile.definitions import Definition
from ..rulefile.document import from_yaml
from ..rulefile.rulebook import Rulebook
from ..rulefile.spec import with_numbers

BETWEEN_GROUPS = ";"
# With one of these, an entry finds its own cells.
_PLACING_KEYS = ("over", "at")
_KEYS_OF_ANY_ENTRY = ("name", "description", "layer")


class FormKey(NamedTuple):
    """One field of a form."""

    name: str
    is_required: bool = False
    takes: str = "text"  # or `cells`, `groups`, or `words` that are never a list
    is_usual: bool = True  # or else the page tucks it away


class EntryForm(NamedTuple):
    """What the page asks for, to add an entry of one kind."""

    keyword: str
    summary: str
    kind: type[Kind]
    keys: tuple[FormKey, ...]
    takes_cells: bool
    is_defined: bool = False

    def to_dict(self) -> dict[str, Any]:
        """Return the form as data that JSON can hold."""
        return {
            "keyword": self.keyword,
            "group": "this file's own" if self.is_defined else self.kind.section,
            "summary": self.summary,
            "takes_cells": self.takes_cells,
            "keys": [key._asdict() for key in self.keys],
        }

    def entry(self, cells: Group, answers: Mapping[str, str]) -> object:
        """Return the entry on some cells, in its shortest form. An empty answer is no key."""
        takes = {key.name: key.takes for key in self.keys}
        keys = {
            name: _read_answer(answer.strip(), takes.get(name, "text"))
            for name, answer in answers.items()
            if answer.strip()
        }
        if self.takes_cells and cells and not any(key in keys for key in _PLACING_KEYS):
            placed = self.kind.keys_of_cells(cells)
            if not keys.keys().isdisjoint(placed):  # such as a circle of several cells
                placed = {"cells": cells}
            keys = {name: spell_cells(group) for name, group in placed.items()} | keys
        if not keys:
            return self.keyword
        first_key, first_value = next(iter(keys.items()))
        if len(keys) == 1 and first_key == self.kind.argument and not isinstance(first_value, dict):
            return with_numbers({self.keyword: first_value})
        return with_numbers({self.keyword: keys})


def _read_answer(answer: str, takes: str) -> object:
    """Return what was typed in a field. It is text, unless it is a list or a mapping as YAML writes them."""
    if answer.startswith(("[", "{")) and answer.endswith(("]", "}")) and takes != "words":
        return from_yaml(answer.encode(), quote(answer)).data
    if takes == "groups":
        return [group.strip() for group in answer.split(BETWEEN_GROUPS) if group.strip()]
    return answer


def forms_of(rulebook: Rulebook) -> dict[str, EntryForm]:
    """Return the form of each kind that some rules may use, by its keyword. Their own kinds come first."""
    defined = {name: _form_of_definition(name, each, rulebook) for name, each in rulebook.definitions.items()}
    return defined | {keyword: form for keyword, form in _built_in_forms().items() if keyword not in defined}


def find_form(rulebook: Rulebook, keyword: str) -> EntryForm:
    """Return the form of one kind, or raise an error."""
    forms = forms_of(rulebook)
    if keyword not in forms:
        raise SudokuRulesError(f"there is no kind {quote(keyword)}{did_you_mean(keyword, forms)}")
    return forms[keyword]


@cache
def _built_in_forms() -> dict[str, EntryForm]:
    forms = {}
    for keyword, kind in sorted(all_kinds().items(), key=lambda item: (item[1].section, item[0])):
        summary = kind.summary().replace("`", "")
        first_key, *other_keys = kind.keys_of_cells(())
        if other_keys:
            summary += f" The first cell that you select is its {first_key}."
        elif any(key.takes == "cells" for key in _keys_of(kind)):
            summary += " Take one selection into the field, and then select the cells."
        forms[keyword] = EntryForm(
            keyword, summary, kind, tuple(_keys_of(kind)), "cells" in kind.model_fields
        )
    return forms


def _keys_of(kind: type[Kind]) -> Iterator[FormKey]:
    """Yield the keys of a built-in kind, but for the `cells` that are selected."""
    from_the_selection = kind.keys_of_cells(())
    for field_name, field in kind.model_fields.items():
        name = field.alias or field_name
        if name == "cells":
            continue
        is_required = field.is_required() and name not in from_the_selection
        is_rare = (
            name in _KEYS_OF_ANY_ENTRY or name in from_the_selection or (kind is Custom and not is_required)
        )
        yield FormKey(name, is_required, _what_it_takes(name, field), is_usual=not is_rare)


def _what_it_takes(name: str, field: FieldInfo) -> str:
    if CELLS_READER in field.metadata:
        return "cells"
    if GROUPS_READER in field.metadata:
        return "groups"
    return "words" if name in ("name", "description", "label", "where", "each") else "text"


def _form_of_definition(name: str, definition: Definition, rulebook: Rulebook) -> EntryForm:
    keys = [FormKey(param, is_required=True) for param in definition.params]
    description = definition.keys.get("description")
    if function := rulebook.spec.functions.get(name_in(definition.keys.get("where")) or ""):
        placed_names = function.placed_names(rulebook.clues.names)
        parameters = function.key_parameters(rulebook.model.layers)
        keys = [
            FormKey(each.name, is_required=each.default is each.empty and each.name not in definition.keys)
            for each in parameters
            if each.name not in placed_names
        ]
        description = description or function.description
    finds_its_cells = any(key in definition.keys for key in ("cells", *_PLACING_KEYS))
    finds_its_cells |= function is not None and "over" in function.keys
    keys.append(FormKey("name", takes="words", is_usual=False))
    summary = description or definition.keys.get("where", "")
    return EntryForm(name, summary, Custom, tuple(dict.fromkeys(keys)), not finds_its_cells, is_defined=True)
