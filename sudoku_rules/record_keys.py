"""Turns the clues and the entries that a record brings into the keys of a rule file."""

from collections.abc import Collection, Container, Mapping
from typing import Any

from .binding.data import SECTIONS, keyword_of_column, lists_entries, section_of, side_of_grid
from .boards.values import plain
from .errors import RulesetError, quote
from .files.column_names import folded
from .files.field import parsed
from .files.records import Record
from .lowering.clues import NO_MARK
from .lowering.words import as_list
from .referee import Referee


def keys_brought_by(base: Referee, record: Record) -> dict[str, Any]:
    """Return what a record adds to some rules, as the keys of a rule file."""
    rulebook = base.rulebook
    columns = {folded(name): value for name, value in (*record.fields.items(), *record.entries.items())}
    values = {name: record.clues.get(name, columns.get(folded(name))) for name in rulebook.clues.names}
    clue_columns = set(map(folded, values))
    listings = {name: value for name, value in record.entries.items() if folded(name) not in clue_columns}
    listings |= _listings_among(record.clues, declared=values)

    other_fields = {name: value for name, value in record.fields.items() if folded(name) not in clue_columns}
    listings |= _listings_of_defined_kinds(other_fields, rulebook.definitions)

    map_names = {name for use in rulebook.waiting or () for name in use.over}
    clues = {}
    for name, written in values.items():
        value = parsed(plain(written))
        # An empty list may say that there are no cages. In place of their sums, it is a clue that is missing.
        may_be_listed = value != [] or name in map_names
        if may_be_listed and lists_entries(value) and keyword_of_column(name, rulebook.definitions):
            listings[name] = value
        elif not _is_empty(value):
            clues[name] = value
    groups = {}
    for use in rulebook.waiting or ():
        listed_names = [name for name in use.clues if name in listings]
        if listed_names and use.is_a_map_of_units:
            [name] = listed_names
            groups[name] = [_cells_of(item) for item in as_list(listings.pop(name))]
        elif listed_names:
            # A list of cages stands in for the map, and for all that is read along with that.
            clues = dict.fromkeys(use.clues, NO_MARK * base.notation.cell_count) | clues

    keys: dict[str, Any] = {key: value for key, value in (("clues", clues), ("groups", groups)) if value}
    for name, value in listings.items():
        for entry in _entries_in(name, value, keyword_of_column(name, rulebook.definitions)):
            keys.setdefault(section_of(entry, default="constraints"), []).append(entry)
    return keys


def _cells_of(item: object) -> object:
    """Return the cells of an entry that has no other key, or else the entry as it is."""
    return item["cells"] if isinstance(item, Mapping) and list(item) == ["cells"] else item


def _listings_of_defined_kinds(fields: Mapping[str, object], defined: Collection[str]) -> dict[str, object]:
    """Return the columns that are named for kinds which a record's own rules define."""
    if not defined:
        return {}
    return {name: value for name, value in fields.items() if keyword_of_column(name, defined) in defined}


def _listings_among(clues: Mapping[str, object], declared: Container[str]) -> dict[str, object]:
    """Return the lists of entries in the columns that are clues only under other records' rules."""
    listings = {}
    for name, written in clues.items():
        if name in declared:
            continue
        value = parsed(plain(written))
        if keyword_of_column(name) and lists_entries(value):
            listings[name] = value
        elif isinstance(value, Mapping) or side_of_grid(value):
            raise RulesetError(f"its rules take no clue {quote(name)}, so that would not be applied")
    return listings


def _entries_in(column: str, written: object, keyword: str | None) -> list[object]:
    value = parsed(plain(written))
    if _is_empty(value):
        return []
    if not isinstance(value, list):
        raise RulesetError(f"{quote(column)} is not a list of entries, but {quote(value)}")
    items = [_without_nulls(item) for item in value]
    return items if keyword in SECTIONS else [{keyword: item} for item in items]


def _without_nulls(item: object, depth: int = 0) -> object:
    """Return an entry less its keys with no value. In Parquet, each has the keys of all the others."""
    if not isinstance(item, Mapping) or depth > 1:
        return item
    kept = {key: _without_nulls(value, depth + 1) for key, value in item.items() if value is not None}
    return kept or item


def _is_empty(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    if isinstance(value, list | Mapping):
        return not value
    return value is None or value != value  # only NaN differs from itself
