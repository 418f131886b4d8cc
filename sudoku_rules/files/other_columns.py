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
# The paths at which an object that wraps a reply has its text.
_PATHS_TO_TEXT = ("text",), ("content",)
# The key of a path that stands for the last message of a chat.
_LAST_MESSAGE = "-1"
_LIST_INDEX = re.compile("-?[0-9]{1,9}")
# Long replies are slow to read, so no more are once this many characters have shown a board.
_ENOUGH_TEXT = 1 << 16
# With no more symbols than this, any board repeats them in its rows, and may look like a mask of clues.
_FEW_SYMBOLS = 2
# A mask of ones and zeros reads as a board with only the first symbol and blanks.
_CODES_OF_A_MASK = {0, BLANK}


class Sampled:
    """One field, with its value in each of the first records."""

    def __init__(self, notation: Notation, field: Field, column: Sequence[object]) -> None:
        self.notation = notation
        self.field = field
        self._column = [parsed(value) for value in column]
        # No new key of such an object shows until its text is read.
        self.has_objects_as_text = any(
            isinstance(written, str) and isinstance(value, dict)
            for written, value in zip(column, self._column, strict=True)
        )
        self.values = [_value_of_field(field, value) for value in self._column]
        self._filled_values = [value for value in self.values if value not in (None, "", [])]

    # The other fields of the same column.

    def parts(self) -> Iterator["Sampled"]:
        """Yield the field itself or, if it holds objects, the parts of each of their keys."""
        keys = self._keys()
        is_message = "role" in keys or "from" in keys
        if not keys or is_message or len(self.field.path) >= limits.NESTING:
            yield self
            return
        for key in keys:
            yield from self._inner(key).parts()

    def rest_of_column(self, *, is_read_as_chat: bool) -> Iterator["Sampled"]:
        """Yield the fields that the column holds besides this one."""
        path = self.field.path
        if is_read_as_chat and self._has_chats():
            path = (*path, _LAST_MESSAGE)
        for depth, key_taken in enumerate(path):
            parent_field = self.field._replace(path=path[:depth])
            parent = Sampled(self.notation, parent_field, self._column)
            yield from parent._parts_besides(key_taken)

    def _parts_besides(self, key_taken: str) -> Iterator["Sampled"]:
        """Yield the parts under every other key. Of a chat, only the message with the puzzle matters."""
        if self._has_chats():
            if message := self._message_with_the_puzzle(key_taken):
                yield message
            return
        for key in self._keys():
            if key != key_taken:
                yield from self._inner(key).parts()

    def _message_with_the_puzzle(self, key_of_reply: str) -> "Sampled | None":
        """Return the last message before a reply that has a puzzle, or None. Earlier ones are examples."""
        if not _LIST_INDEX.fullmatch(key_of_reply):
            return None
        longest_chat = max(len(chat) for chat in self.values if isinstance(chat, list))
        counts_from_the_end = key_of_reply.startswith("-")
        first_position = -longest_chat if counts_from_the_end else 0
        reply_position = min(int(key_of_reply), longest_chat)
        for position in reversed(range(first_position, reply_position)):
            message = self._inner(position)
            if message.has_damaged_puzzles or message.has_puzzles:
                return message
        return None

    def _has_chats(self) -> bool:
        return any(map(is_chat, self.values))

    def _keys(self) -> list[object]:
        """Return the keys of the field's objects, each once and in order."""
        mappings = [value for value in self.values if isinstance(value, Mapping)]
        return list(dict.fromkeys(key for mapping in mappings for key in mapping))

    def _inner(self, key: object) -> "Sampled":
        """Return the sample of the field that lies one key or index deeper."""
        return Sampled(self.notation, self.field.inner(key), self._column)

    # What the field holds.

    @property
    def is_empty(self) -> bool:
        """Whether no record has anything in the field."""
        return not self._filled_values

    @property
    def has_boards(self) -> bool:
        """Whether some record has a board, sound or not."""
        return any(self._sound_boards) or bool(self._damaged_boards())

    @property
    def has_full_boards(self) -> bool:
        """Whether some record has a sound board with no blank."""
        return any(BLANK not in board for boards in self._sound_boards for board in boards)

    @property
    def has_damaged_boards(self) -> bool:
        """Whether some record has nearly a board. A shorter run of symbols may be a list of anything."""
        return any(board.is_nearly_whole for board in self._damaged_boards())

    @property
    def has_damaged_puzzles(self) -> bool:
        """Whether some record has nearly a board, with blanks."""
        return any(board.has_blanks and board.is_nearly_whole for board in self._damaged_boards())

    @cached_property
    def puzzles(self) -> list[set[bytes]]:
        """For each record, its boards with blanks."""
        return [_puzzles_in(boards) for boards in self._sound_boards]

    @property
    def has_puzzles(self) -> bool:
        """Whether at least half of the records with a board have one with blanks, and none is a reply."""
        if any(map(_is_a_reply, self._filled_values)):
            return False
        with_a_puzzle = sum(1 for puzzles in self.puzzles if any(map(self._could_be_a_puzzle, puzzles)))
        with_a_board = sum(1 for boards in self._sound_boards if boards)
        return with_a_puzzle > 0 and 2 * with_a_puzzle >= with_a_board

    @property
    def has_only_puzzles(self) -> bool:
        """Whether every record that has anything in the field has a puzzle, and none has a full board."""
        for value, puzzles in zip(self.values, self.puzzles, strict=False):
            if not puzzles and value:
                return False
        return not self.has_full_boards

    @property
    def has_replies(self) -> bool:
        """Whether its name, or the form of a chat, says that it holds answers, whatever is in them."""
        values = self._filled_values
        chats = [value for value in values if isinstance(value, list) and is_chat(value)]
        if chats:
            return any(_is_a_reply(chat[-1]) for chat in chats)
        if any(map(_is_a_reply, values)):
            return True

        name = self.field.name if self.field.path in _PATHS_TO_TEXT else self.field.full_name
        if folded(name) in REPLY_NAMES and self.is_empty:
            return True
        if any(reads_as_a_reply(name, value) for value in values):
            return True
        return names_an_attempt(name) and self.has_boards

    def has_other_puzzles_than(self, other: "Sampled") -> bool:
        """Return whether some record has boards with blanks here, and none of them in the other field."""
        for here, there in zip(self.puzzles, other.puzzles, strict=False):
            if here and here.isdisjoint(there):
                return True
        return False

    def has_more_puzzles_than(self, other: "Sampled") -> bool:
        """Return whether some record has a board with blanks here that the other field lacks."""
        return any(here - there for here, there in zip(self.puzzles, other.puzzles, strict=False))

    def _could_be_a_puzzle(self, board: bytes) -> bool:
        """Return whether a board with blanks is plausible. Repeats in most rows mark counts, or the like."""
        geometry = self.notation.geometry
        _, width = geometry.shape
        symbol_count = len(self.notation.alphabet)
        rows_may_repeat = symbol_count != width or symbol_count <= _FEW_SYMBOLS
        if rows_may_repeat:
            return True
        rows_with_repeats = 0
        for row in geometry.rows:
            clues = [board[slot] for slot in row if board[slot] != BLANK]
            if len(set(clues)) < len(clues):
                rows_with_repeats += 1
        return 2 * rows_with_repeats <= len(geometry.rows)

    @cached_property
    def _all_boards(self) -> list[list[bytes | Damaged]]:
        """For each record, its sound and its damaged boards. It may stop before the last record."""
        boards_by_record = []
        text_length = 0
        for value in self.values:
            boards_by_record.append(list(boards_within(self.notation, value)))
            if isinstance(value, str):
                text_length += len(value)
            if text_length > _ENOUGH_TEXT and any(boards_by_record):
                break
        return boards_by_record

    def _damaged_boards(self) -> list[Damaged]:
        """Return the damaged boards of the records that have no sound one."""
        damaged: list[Damaged] = []
        for boards in self._all_boards:
            has_a_sound_board = any(isinstance(board, bytes) for board in boards)
            if not has_a_sound_board:
                damaged += [board for board in boards if isinstance(board, Damaged)]
        return damaged

    @cached_property
    def _sound_boards(self) -> list[set[bytes]]:
        """For each record, the main layer of each sound board, but not of what only looks like one."""
        boards_by_record = [self._main_layers(boards) for boards in self._all_boards]
        if self._are_masks_of_clues(boards_by_record):
            return [set() for _ in boards_by_record]
        return [self._without_maps(boards) for boards in boards_by_record]

    def _main_layers(self, boards: Sequence[bytes | Damaged]) -> set[bytes]:
        slots = self.notation.slots
        return {slots.codes_of_layer(board, MAIN_LAYER) for board in boards if isinstance(board, bytes)}

    def _are_masks_of_clues(self, boards_by_record: Sequence[set[bytes]]) -> bool:
        """Return whether the boards are only ones and zeros, which say where the clues are."""
        if len(self.notation.alphabet) <= _FEW_SYMBOLS:
            return False
        codes: set[int] = set()
        for boards in boards_by_record:
            codes.update(*boards)
        return codes == _CODES_OF_A_MASK

    def _without_maps(self, boards: set[bytes]) -> set[bytes]:
        """Return the boards that are no maps of regions. The field's name tells for a map of usual units."""
        geometry = self.notation.geometry
        boards = {board for board in boards if not is_map(geometry, board)}
        if boards and may_hold_rules(self.field.full_name):
            return {board for board in boards if not marks_usual_units(geometry, board)}
        return boards


def _value_of_field(field: Field, value_of_column: object) -> object:
    """Return a field's part of a value of its column, parsed, or None if there is none."""
    value = field.within(value_of_column)
    return None if isinstance(value, Misfit) else parsed(value)


def _puzzles_in(boards: set[bytes]) -> set[bytes]:
    """Return a record's boards with blanks. An empty one beside another is only a form to fill in."""
    with_blanks = {board for board in boards if BLANK in board}
    with_clues = {board for board in with_blanks if is_puzzle(board)}
    return with_clues or with_blanks


def _is_a_reply(message: object) -> bool:
    """Return whether a value is a message of a chat, and was written by the model."""
    if not isinstance(message, Mapping):
        return False
    role = message.get("role", message.get("from"))
    return role in _REPLYING_ROLES
