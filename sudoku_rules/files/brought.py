"""Chooses the columns of a data set that bring clues, or that add entries to the rules."""

from collections.abc import Callable, Iterable, Sequence

from ..boards.values import plain
from ..errors import BoardError, listed, quote
from .choice import Choice
from .column_names import folded
from .columns import ColumnSettings
from .field import Field, parsed
from .variant_names import is_classic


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
        raise BoardError(
            f"the rules need a column for {listed(map(quote, lacking))}; {columns.listing(names)}"
        )

    others: tuple[Field, ...] = ()
    if columns.keeps_fields or choice.rules:  # a record's own rules may declare any clue
        cells = {cell.position for field in choice.boards for cell in field.columns if not field.path}
        cells |= {choice.id.position} if choice.id and not choice.id.path else set()
        others = tuple(Field(position, name) for position, name in enumerate(names) if position not in cells)
    return choice._replace(clues=tuple(clues.items()), entries=entries, others=others)


def _columns_of_entries(
    columns: ColumnSettings, fields: Sequence[Field], sample: Callable[[int], Iterable[object]]
) -> tuple[Field, ...]:
    """Return the columns that are named for entries, and have lists of them or nothing as yet."""
    if columns.kind_of_column is None:
        return ()
    with_entries = []
    with_numbers = []
    for field in fields:
        if not folded(field.name).endswith("s"):
            continue
        values = [parsed(plain(value)) for value in sample(field.position) if value not in (None, "")]
        lists = [value for value in values if isinstance(value, list)]
        if (values and not lists) or not columns.kind_of_column(field.name):
            continue
        items = [item for value in lists for item in value]
        is_a_section = folded(field.name) in ("units", "constraints")
        if is_a_section and not all(isinstance(item, str | dict) for item in items):
            continue  # no kind is named
        if items and all(isinstance(item, int | float) for item in items):
            with_numbers.append(field)
        elif not items or not all(isinstance(item, str) and is_classic(item) for item in items):
            with_entries.append(field)
    # Beside a list of cages, bare `sums` must not be passed over. Alone, they may be anything.
    return (*with_entries, *with_numbers) if with_entries else ()


def _has_lists(values: Iterable[object]) -> bool:
    return any(isinstance(parsed(plain(value)), list) for value in values)
