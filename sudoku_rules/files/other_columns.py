"""Finds out what the columns that were not chosen hold, from the first records of a data set."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from .. import limits
from ..boards.extract import is_chat
from ..boards.notation import Notation
from ..boards.prompts import Damaged, boards_within, is_puzzle
from ..errors import Misfit
from ..grid.alphabet import BLANK
from ..grid.slots import MAIN_LAYER
from .column_names import REPLY_NAMES, folded, names_an_attempt, reads_as_a_reply
from .field import Field, parsed
from .own_rules import may_hold_rules
from .region_maps import is_map, marks_usual_units

_REPLYING_ROLES = "assistant", "model", "gpt"
_ENOUGH_TEXT = 1 << 16


class Sampled:
    """One field, with its value in each of the first records."""

    def __init__(self, notation: Notation, field: Field, column: Sequence[object]) -> None:
        self.notation = notation
        self.field = field
        self._column = list(map(parsed, column))
        # No new key of such an object shows until its text is read.
        self.has_objects_as_text = any(
            isinstance(before, str) and isinstance(after, dict)
            for before, after in zip(column, self._column, strict=True)
        )
        values = map(field.within, self._column)
        self.values = [None if isinstance(value, Misfit) else parsed(value) for value in values]
        self._filled = [value for value in self.values if value not in (None, "", [])]

    def parts(self) -> Iterator["Sampled"]:
        """The field itself or, if it holds objects, the parts of each of their keys."""
        keys = self._keys()
        is_message = "role" in keys or "from" in keys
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
            if any(map(is_chat, parent.values)):
                yield from parent._turn_with_the_puzzle(taken)
                continue
            for key in parent._keys():
                if key != taken:
                    yield from self._at(parent.field.inner(key)).parts()

    def _turn_with_the_puzzle(self, reply: str) -> Iterator["Sampled"]:
        """Of the messages before a reply, the last that has a puzzle. Those before it are examples."""
        if not re.fullmatch("-?[0-9]{1,9}", reply):
            return
        longest = max(len(chat) for chat in self.values if isinstance(chat, list))
        first = -longest if reply.startswith("-") else 0
        for position in reversed(range(first, min(int(reply), longest))):
            turn = self._at(self.field.inner(position))
            if turn.has_damaged_puzzles or turn.has_puzzles:
                yield turn
                return

    @property
    def is_empty(self) -> bool:
        return not self._filled

    @property
    def has_boards(self) -> bool:
        """Whether it has any, sound or not."""
        return any(self._boards) or bool(self._damaged())

    @property
    def has_full_boards(self) -> bool:
        return any(BLANK not in board for boards in self._boards for board in boards)

    @property
    def has_damaged_boards(self) -> bool:
        """Whether some record has nearly a board. A shorter run of symbols may be a list of anything."""
        return any(board.is_nearly_whole for board in self._damaged())

    @property
    def has_damaged_puzzles(self) -> bool:
        return any(board.has_blanks and board.is_nearly_whole for board in self._damaged())

    def _damaged(self) -> list[Damaged]:
        """The damaged boards of the records that have no sound one."""
        unsound = (found for found in self._found if not any(isinstance(each, bytes) for each in found))
        return [board for found in unsound for board in found if isinstance(board, Damaged)]

    @cached_property
    def puzzles(self) -> list[set[bytes]]:
        """For each record, its boards with blanks. An empty one beside another is only a form to fill in."""
        with_blanks = [{board for board in boards if BLANK in board} for boards in self._boards]
        return [set(filter(is_puzzle, boards)) or boards for boards in with_blanks]

    @property
    def has_puzzles(self) -> bool:
        """Whether at least half of its records that have a board have one with blanks."""
        count = sum(any(map(self._could_be_a_puzzle, boards)) for boards in self.puzzles)
        is_a_reply = any(map(_is_a_reply, self._filled))
        return count > 0 and 2 * count >= sum(map(bool, self._boards)) and not is_a_reply

    @property
    def has_only_puzzles(self) -> bool:
        pairs = zip(self.values, self.puzzles, strict=False)
        return all(puzzles or not value for value, puzzles in pairs) and not self.has_full_boards

    @property
    def has_replies(self) -> bool:
        """Whether its name, or the form of a chat, says that it holds answers, whatever is in them."""
        if chats := [value for value in self._filled if isinstance(value, list) and is_chat(value)]:
            return any(_is_a_reply(chat[-1]) for chat in chats)
        if any(map(_is_a_reply, self._filled)):
            return True
        is_text_of_a_reply = self.field.path in (("text",), ("content",))
        name = self.field.name if is_text_of_a_reply else self.field.full_name
        if folded(name) in REPLY_NAMES and self.is_empty:
            return True
        return any(reads_as_a_reply(name, value) for value in self._filled) or (
            names_an_attempt(name) and self.has_boards
        )

    def has_other_puzzles_than(self, puzzles: "Sampled") -> bool:
        """Whether some record has boards with blanks here, and its puzzle is none of them."""
        pairs = zip(self.puzzles, puzzles.puzzles, strict=False)
        return any(here and here.isdisjoint(there) for here, there in pairs)

    def _could_be_a_puzzle(self, board: bytes) -> bool:
        """Where a row has a cell for each symbol, repeats in most rows mark something else, like counts."""
        geometry = self.notation.geometry
        if len(self.notation.alphabet) != geometry.shape[1] or len(self.notation.alphabet) <= 2:
            return True
        rows = [[board[slot] for slot in row if board[slot] != BLANK] for row in geometry.rows]
        return 2 * sum(len(set(row)) < len(row) for row in rows) <= len(rows)

    def _keys(self) -> list[object]:
        """The keys of its objects, each once and in order."""
        objects = (value for value in self.values if isinstance(value, Mapping))
        return list(dict.fromkeys(key for each in objects for key in each))

    def _at(self, field: Field) -> "Sampled":
        return Sampled(self.notation, field, self._column)

    @cached_property
    def _found(self) -> list[list[bytes | Damaged]]:
        """For each record, what it has of boards. Long replies are slow to read, so few of those are."""
        found, length = [], 0
        for value in self.values:
            found.append(list(boards_within(self.notation, value)))
            length += len(value) if isinstance(value, str) else 0
            if length > _ENOUGH_TEXT and any(found):
                break
        return found

    @cached_property
    def _boards(self) -> list[set[bytes]]:
        """For each record, the main layer of each sound board, but not of what only looks like one."""
        geometry = self.notation.geometry
        slots = self.notation.slots
        boards = [
            {slots.codes_of_layer(each, MAIN_LAYER) for each in found if isinstance(each, bytes)}
            for found in self._found
        ]
        codes = set().union(*(board for each in boards for board in each))
        is_a_mask_of_clues = len(self.notation.alphabet) > 2 and codes == {0, BLANK}
        is_for_regions = may_hold_rules(self.field.full_name)

        def is_a_board(board: bytes) -> bool:
            are_regions = is_map(geometry, board) or (is_for_regions and marks_usual_units(geometry, board))
            return not is_a_mask_of_clues and not are_regions

        return [set(filter(is_a_board, each)) for each in boards]


def _is_a_reply(message: object) -> bool:
    return isinstance(message, Mapping) and message.get("role", message.get("from")) in _REPLYING_ROLES
