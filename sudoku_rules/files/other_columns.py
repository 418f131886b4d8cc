"""Finds out what the columns that were not chosen hold, from the first records of a data set."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from .. import limits
from ..alphabet import BLANK
from ..boards.extract import boards_within, is_chat
from ..boards.notation import Notation
from ..boards.syntax import syntax_of
from ..errors import Misfit
from .choice import Field
from .column_names import REPLY_NAMES, folded, names_an_attempt
from .own_rules import marks_areas

# A shorter run of symbols may be an id or a date.
_SHORTEST_ATTEMPT = 20
_SCALAR = re.compile(r"\s*([-+0-9.e]{0,20}|true|false)\s*", re.IGNORECASE)
_REPLYING_ROLES = "assistant", "model", "gpt"


class Sampled:
    """One field, with its value in each of the first records."""

    def __init__(self, notation: Notation, field: Field, column: Sequence[object]) -> None:
        self.notation = notation
        self.field = field
        self._column = column
        values = map(field.within, column)
        self.values = [None if isinstance(value, Misfit) else value for value in values]

    def parts(self) -> Iterator["Sampled"]:
        """The field itself or, if it holds objects, the parts of each of their keys."""
        keys = dict.fromkeys(key for value in self.values if isinstance(value, Mapping) for key in value)
        is_message = "role" in keys
        if not keys or is_message or len(self.field.path) >= limits.NESTING:
            yield self
            return
        for key in keys:
            yield from self._at(self.field.inner(key)).parts()

    def beside(self, is_read_as_chat: bool) -> Iterator["Sampled"]:
        """What else the column holds, when only this field of it is read."""
        path = self.field.path
        if is_read_as_chat and any(map(is_chat, self.values)):
            path = (*path, "-1")
        for depth, taken in enumerate(path):
            parent = self._at(self.field._replace(path=path[:depth]))
            for key in _keys_of(parent.values, from_the_end=taken.startswith("-")):
                if key != taken:
                    yield from self._at(parent.field.inner(key)).parts()

    @cached_property
    def has_full_boards(self) -> bool:
        boards = (board for value in self.values for board in self._boards_in(value))
        return any(BLANK not in board and not self._is_a_mask([board]) for board in boards)

    @cached_property
    def puzzles(self) -> list[set[bytes]]:
        """For each record, the boards with blanks. There are none if some record has only full ones."""
        found = []
        for value in self.values:
            boards = set(self._boards_in(value))
            found.append({board for board in boards if BLANK in board})
            if boards and not found[-1]:
                return []
        return [] if self._is_a_mask(set().union(*found)) else found

    @property
    def has_puzzles(self) -> bool:
        return not self.has_replies and any(self.puzzles)

    @cached_property
    def has_replies(self) -> bool:
        """Whether its name, or the form of a chat, says that it holds answers, whatever is in them."""
        filled = [value for value in self.values if value not in (None, "", [])]
        if chats := [value for value in filled if is_chat(value)]:
            return any(_is_a_reply(chat[-1]) for chat in chats)  # type: ignore[index]
        if any(map(_is_a_reply, filled)):
            return True
        if not filled:
            return folded(self.field.name) in REPLY_NAMES and not self.field.path
        is_text = not all(_SCALAR.fullmatch(str(value)) for value in filled)
        is_in_a_reply = len(self.field.path) == 1 and self.field.path[0] in ("text", "content")
        name = self.field.name if is_in_a_reply else self.field.full_name
        return is_text and names_an_attempt(name)

    @property
    def has_damaged_boards(self) -> bool:
        """Whether some value is nothing but symbols, and not as many as a board has."""
        syntax, cells = syntax_of(self.notation), self.notation.cells
        lengths = range(max(cells // 2, _SHORTEST_ATTEMPT), 2 * cells)
        for value in self.values:
            text = value.strip() if isinstance(value, str) else ""
            is_one_word = len(text.split()) == 1
            if is_one_word and len(text) in lengths and len(text) != cells and syntax.all_known(text):
                return True
        return False

    def has_other_puzzles_than(self, puzzles: "Sampled") -> bool:
        """Whether some record has boards with blanks here, and its puzzle is none of them."""
        pairs = zip(self.puzzles, puzzles.puzzles, strict=False)
        return any(here and there and here.isdisjoint(there) for here, there in pairs)

    def _at(self, field: Field) -> "Sampled":
        return Sampled(self.notation, field, self._column)

    def _boards_in(self, value: object) -> Iterator[bytes]:
        """The main layer of each, but not a map of regions, which only looks like a board."""
        notation = self.notation
        for codes in boards_within(notation, value):
            board = bytes(codes[: notation.cells])
            if not marks_areas(notation.geometry, board):
                yield board

    def _is_a_mask(self, boards: Iterable[bytes]) -> bool:
        """Whether they are ones and zeros that say where the clues are."""
        codes = set(b"".join(boards)) - {BLANK}
        return len(self.notation.alphabet) > 2 and codes == {0}


def _is_a_reply(message: object) -> bool:
    return isinstance(message, Mapping) and message.get("role", message.get("from")) in _REPLYING_ROLES


def _keys_of(values: Sequence[object], from_the_end: bool) -> list[str]:
    """The keys of those values that are objects, and the positions in those that are chats."""
    keys: dict[str, None] = {}
    for value in values:
        if isinstance(value, Mapping):
            keys |= dict.fromkeys(map(str, value))
        elif isinstance(value, list) and is_chat(value):
            positions = range(-len(value), 0) if from_the_end else range(len(value))
            keys |= dict.fromkeys(map(str, positions))
    return list(keys)
