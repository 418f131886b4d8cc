"""Oddities in what a file tells its players."""

from collections.abc import Iterator

from ..lowering.styles import Style
from ..lowering.vocabulary import placeholders_in
from .oddity import Linted, Oddity, finder


@finder
def unused_description(linted: Linted) -> Iterator[Oddity]:
    """An entry's description names a key that the entry leaves out, so players get its kind's own words.

    example: extends: classic
             constraints:
               - cage: {cells: r1c1 r1c2, description: 'A purse holds {sum}.'}
    """
    for entry in linted.rulebook.entries:
        # A custom rule has no other words. Among the cages of a map, some may be meant to have no sum.
        if isinstance(entry.kind, Style) or (entry.spread and entry.spread.keys):
            continue
        left_out = {key for key, value in entry.kind if value is None}
        for key in sorted(left_out & placeholders_in(entry.kind.description or "")):
            yield Oddity(
                entry.location, f"this {entry.keyword} has no `{key}`, so its description is not used"
            )
