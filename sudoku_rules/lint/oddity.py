"""What a finder of oddities is given and yields, and the table of finders."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..deadline import Deadline
from ..referee import Referee
from ..rulefile.document import Location
from ..rulefile.entries import Entry
from ..rulefile.rulebook import Rulebook


class Linted(NamedTuple):
    """The rules that are being linted, and when any search must stop."""

    referee: Referee
    deadline: Deadline

    @property
    def rulebook(self) -> Rulebook:
        return self.referee.rulebook


class Oddity(NamedTuple):
    """Something that is probably not meant, and the key under which it is written."""

    location: Location
    cause: str
    entry: Location | None = None  # of the entry that it comes from, where a comment silences it too


Finder = Callable[[Linted], Iterator[Oddity]]

FINDERS: dict[str, Finder] = {}


def finder(find: Finder) -> Finder:
    """Add a function to `FINDERS`. Its docstring is its manual, and ends in a file that it finds odd."""
    FINDERS[find.__name__] = find
    return find


def location_of_cells(rulebook: Rulebook, entry: Entry) -> Location | None:
    """Return where an entry's cells are written: in the entry, or in the clue or the groups that it is over.

    Return None if nobody has listed them, as with `over: rows`.
    """
    if entry.spread is None:
        return entry.location
    name = rulebook.source_of_cells(entry)
    return location_of_name(rulebook, name) if name else None


def location_of_name(rulebook: Rulebook, name: str) -> Location | None:
    """Return where the file's groups or its clue of that name are given, or None if it has none."""
    spec = rulebook.spec
    part = spec.clue_part(name) if name in spec.clues else spec.groups.get(name)
    return part.location if part else None
