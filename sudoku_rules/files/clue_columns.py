"""Chooses the columns of a data set that bring clues, or that add entries to the rules."""

import re
from collections.abc import Callable, Iterable, Sequence

from ..boards.values import plain
from ..errors import BoardError, listed, quote
from .choice import Choice
from .column_names import folded
from .columns import ColumnSettings, listing
from .field import Field, parsed
from .variant_names import is_classic

_CELL_NAME = re.compile(r"\br[0-9]+c[0-9]", re.IGNORECASE)


def with_brought_columns(
    choice: Choice, columns: ColumnSettings, names: Sequence[str], sample: Callable[[int], Iterable[object]]
) -> Choice:
    """Return a choice that also has the columns of clues and of entries. Stop if a clue has none."""
    clues = columns.find_clues(names)
    taken = {field.position for field in (*choice.boards, choice.id, choice.rules, *clues.values()) if field}
    fields = [Field(position, name) for position, name in enumerate(names) if position not in taken]
    entries = _columns_of_entries(columns, fields, sample)

    # Under a name such as `cages`, a list of entries stands in for all the clues that go with it.
    may_be_listed = any(_has_lists(sample(field.position)) for field in clues.values())
    lacking = [name for name in columns.missing_clues if name not in clues]
    if lacking and not may_be_listed:
        raise BoardError(f"the rules need a column for {listed(map(quote, lacking))}; {listing(names)}")

    others: tuple[Field, ...] = ()
    if columns.keeps_fields or choice.rules:  # a record's own rules may declare any clue
        used_up = {column.position for column in choice.used_up_columns}
        others = tuple(
            Field(position, name) for position, name in enumerate(names) if position not in used_up
        )
    return choice._replace(clues=tuple(clues.items()), entries=entries, others=others)


def _columns_of_entries(
    columns: ColumnSettings, fields: Sequence[Field], sample: Callable[[int], Iterable[object]]
) -> tuple[Field, ...]:
    """Return the columns that are named for entries, and have lists of them or nothing as yet."""
    if columns.lists_entries is None:
        return ()
    with_entries = []
    with_numbers = []
    for field in fields:
        if not folded(field.name).endswith("s"):
            continue
        values = [parsed(plain(value)) for value in sample(field.position) if value not in (None, "")]
        if not _could_be_entries(field.name, values) or not columns.lists_entries(field.name, False):
            continue
        items = [item for value in values if isinstance(value, list) for item in value]
        has_bare_numbers = bool(items) and all(isinstance(item, int | float) for item in items)
        if has_bare_numbers and not columns.lists_entries(field.name, True):
            with_numbers.append(field)
        else:
            with_entries.append(field)
    # Beside a list of cages, bare `sums` must not be passed over. Alone, they may be anything.
    return (*with_entries, *with_numbers) if with_entries else ()


def _could_be_entries(name: str, values: Sequence[object]) -> bool:
    """Return whether a column's first values are lists of entries, or were meant to be, or there are none."""
    lists = [value for value in values if isinstance(value, list)]
    items = [item for value in lists for item in value]
    if items and all(isinstance(item, str) and is_classic(item) for item in items):
        return False
    has_a_broken_list = any(isinstance(value, str) and value.lstrip().startswith("[") for value in values)
    if folded(name) in ("units", "constraints"):
        names_kinds = bool(lists) and all(isinstance(item, str | dict) for item in items)
        return names_kinds or has_a_broken_list or not values
    has_one_entry = any(_is_like_an_entry(value) for value in values)
    return bool(lists) or has_a_broken_list or has_one_entry or not values


def _is_like_an_entry(value: object) -> bool:
    if isinstance(value, dict):
        return "cells" in value
    return isinstance(value, str) and _CELL_NAME.search(value) is not None


def _has_lists(values: Iterable[object]) -> bool:
    return any(isinstance(parsed(plain(value)), list) for value in values)
