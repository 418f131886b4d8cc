"""Oddities in what a file tells its players."""

from collections.abc import Iterator

from ..lowering.vocabulary import placeholders_in
from ..rulefile.wording import keys_left_out
from .oddity import Linted, Oddity, finder


@finder
def unused_description(linted: Linted) -> Iterator[Oddity]:
    """An entry's description names a key that the entry leaves out, so players get its kind's own words.

    example: extends: classic
             constraints:
               - cage: {cells: r1c1 r1c2, description: 'A purse holds {sum}.'}
    """
    for entry in linted.rulebook.entries:
        # Among the cages of a map, some may be meant to have no sum.
        if entry.spread and entry.spread.keys:
            continue
        for key in sorted(keys_left_out(entry) & placeholders_in(entry.kind.description or "")):
            yield Oddity(
                entry.location, f"this {entry.keyword} has no `{key}`, so its description is not used"
            )
