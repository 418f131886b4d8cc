"""The public board."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ..errors import BoardError, did_you_mean, quote
from ..grid.alphabet import BLANK, UNKNOWN, Stacked
from ..grid.slots import MAIN_LAYER
from ..report import FrozenDict, PydanticField
from .notation import Notation
from .reading import PencilMarks, Reading

if TYPE_CHECKING:
    from ..ruleset import Ruleset

SymbolRows = tuple[tuple[str | None, ...], ...]

NO_FIELDS: Mapping[str, Any] = FrozenDict()
_USUAL_NOTATION = {"size": "9x9", "symbols": list("123456789")}


class Brought(Protocol):
    """The rules that a board came with. A board only keeps them, for the layers above."""

    def under(self, caller: Any) -> Any:
        """Return the referee that holds the board to them, when it is given to another."""

    def ruleset(self) -> Any:
        """Return them as a Ruleset."""


class Guessed(NamedTuple):
    """What a board was read from, by a guess at its notation. Other rules read that for themselves."""

    written: object
    has_doubtful_zeros: bool  # which other rules may take for symbols, or for blanks, unlike the guess


class Board(PydanticField):
    """A board as a ruleset has read it. `Ruleset.parse`, `read` and `solve` make these.

    One that `read` yields also has its `source` and `line`, the `id` and the `puzzle` that came with it, if
    any, its record's other `fields`, and an `error` if it is malformed. Using the cells of a malformed board
    raises BoardError.
    """

    __slots__ = (
        "_brought",
        "_content",
        "_guess",
        "_notation",
        "error",
        "fields",
        "id",
        "line",
        "puzzle",
        "source",
    )

    def __init__(
        self, notation: Notation, content: Reading | PencilMarks | None, error: str | None = None
    ) -> None:
        self._notation = notation
        self._content = content
        self.error = error
        self.puzzle: Board | None = None
        self.source: str | None = None
        self.line: int | None = None
        self.id: str | int | None = None
        self.fields: Mapping[str, Any] = NO_FIELDS
        self._brought: Brought | None = None
        self._guess: Guessed | None = None

    @property
    def rules(self) -> "Ruleset | None":
        """The Ruleset with this board's own clues, or None. Every call holds the board to it."""
        return self._brought.ruleset() if self._brought else None

    @property
    def rows(self) -> SymbolRows:
        """The symbols, row by row. A blank, a hole or a gap between grids is None."""
        return self._rows(MAIN_LAYER)

    def layer(self, name: str) -> SymbolRows:
        """The rows of another layer."""
        names = list(self._notation.layers)
        if name not in names:
            raise BoardError(f"there is no layer {quote(name)}{did_you_mean(str(name), names)}")
        layer = names.index(name) + 1  # the main layer comes first, and has no name
        return self._rows(layer)

    def _rows(self, layer: int) -> SymbolRows:
        geometry = self._notation.geometry
        symbols = self._notation.alphabets[layer].symbols
        codes = self._notation.slots.codes_of_layer(codes_of(self), layer)
        height, width = geometry.shape
        rows: list[list[str | None]] = [[None] * width for _ in range(height)]
        for (row, column), code in zip(geometry.cells, codes, strict=True):
            if code != BLANK:
                rows[row][column] = symbols[code]
        return tuple(tuple(row) for row in rows)

    def __getitem__(self, cell: tuple[int, int] | str) -> str | None:
        notation = self._notation
        codes = codes_of(self)
        code = codes[notation.slots.at(notation.find_cell(cell))]
        return None if code == BLANK else notation.alphabet.symbols[code]

    def replace(self, changes: Mapping[Any, object]) -> "Board":
        """A copy with other symbols in some cells, and None for a blank. It keeps all that came with it.

        A symbol changes only the layers that it names: `5` the main one, and `5/dark` the first two.
        """
        if self._guess and self._guess.has_doubtful_zeros:
            raise BoardError("this board's zeros may be symbols or blanks; read it with rules.parse() first")
        notation = self._notation
        codes = bytearray(codes_of(self))
        for cell, symbol in changes.items():
            new_codes = self._codes_named_by(symbol)
            slots = notation.slots.of_cell(notation.find_cell(cell))
            for slot, code in zip(slots, new_codes, strict=False):
                codes[slot] = code
        changed = Board(notation, Reading(bytes(codes)))
        changed.puzzle = self.puzzle
        changed.id = self.id
        changed.fields = self.fields
        changed._brought = self._brought
        return changed

    def to_dict(self) -> dict[str, Any]:
        """Return the board on one line, with what came with it but its `fields`, as data that JSON can hold.

        Its `rules` or its `notation` say how to read the line, unless it is that of a classic sudoku.
        """
        members = {"source": self.source, "line": self.line, "id": self.id, "error": self.error}
        data: dict[str, Any] = {"board": self._as_json()}
        if self.puzzle:
            data["puzzle"] = self.puzzle._as_json()
        data |= {name: value for name, value in members.items() if value is not None}
        if self.error or self._guess:
            return data
        if self.rules:
            data["rules"] = self.rules.to_dict()
        elif (notation := self._notation.to_dict()) != _USUAL_NOTATION:
            data["notation"] = notation
        return data

    def _as_json(self) -> object:
        """Return the board on one line. One whose notation was guessed stays as it came, to lose nothing."""
        return self._guess.written if self._guess else one_line_of(self)

    def _codes_named_by(self, symbol: object) -> list[int]:
        """Return a code for each of the layers that a symbol names."""
        alphabet = self._notation.alphabet
        code = alphabet.code(symbol)
        if code == UNKNOWN:
            raise BoardError(f"{quote(symbol)} is neither a symbol ({alphabet}) nor a blank")
        if isinstance(alphabet, Stacked):
            named_count = len(alphabet.parts(symbol))
            return alphabet.codes(symbol)[:named_count]
        return [code]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The values, with 0 for a blank, or -1 if 0 is a symbol. Symbols, if numbers would be misread."""
        import numpy as np

        if copy is False:
            raise ValueError("a Board can become an array only by being copied")
        planes = [self._array_of_layer(layer, dtype) for layer in self._notation.slots.layers]
        if len(planes) == 1:
            return planes[0]
        return np.stack(planes, axis=-1)

    def _array_of_layer(self, layer: int, dtype: Any) -> Any:
        import numpy as np

        alphabet = self._notation.alphabets[layer]
        rows = self._rows(layer)
        value_of: dict[str | None, int] = dict(zip(alphabet.symbols, alphabet.values, strict=True))
        value_of[None] = 0 if alphabet.code(0) == BLANK else -1
        reads_back = all(alphabet.code(value) == alphabet.code(symbol) for symbol, value in value_of.items())
        if not reads_back:
            return np.array(rows, dtype or object)
        values = [[value_of[symbol] for symbol in row] for row in rows]
        return np.array(values, dtype)

    # With __getitem__ alone, Python would try to iterate by number.
    __iter__ = None

    def __str__(self) -> str:
        """A grid that `parse` reads back."""
        alphabet = self._notation.alphabet
        rows = self._rows_of_words()
        words = [word for row in rows for word in row]
        widest = max(map(len, [*alphabet.symbols, *words]))
        if widest == 1:
            return "\n".join("".join(row) for row in rows)
        if " " in alphabet.characters:
            return "\n".join("\t".join(row) for row in rows)
        return "\n".join(" ".join(word.rjust(widest) for word in row) for row in rows)

    def _rows_of_words(self) -> list[list[str]]:
        """Return a word for each place of the rectangle. A hole or a gap is written as a blank."""
        notation = self._notation
        blank = notation.alphabet.blank
        height, width = notation.geometry.shape
        rows = [[blank] * width for _ in range(height)]
        words = notation.spell(codes_of(self), blank)
        for (row, column), word in zip(notation.geometry.cells, words, strict=True):
            rows[row][column] = word
        return rows

    def __repr__(self) -> str:
        if self.error:
            return f"<Board malformed: {self.error}>"
        return f"<Board {self._notation.one_line(codes_of(self))}>"

    def _identity(self) -> object:
        """Return what equal boards share: their error, or else their symbols in every layer."""
        if self.error:
            return self.error
        return tuple(self._rows(layer) for layer in self._notation.slots.layers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


# A Board's attributes are promises to its users, so the rest of the package reads its inside through these.


def reading_of(board: Board) -> Reading:
    """Return a board as it was read. Raise BoardError if it is malformed."""
    if not board.error and isinstance(board._content, Reading):
        return board._content
    if board.source:
        raise BoardError(f"{board.source}:{board.line}: {board.error}")
    raise BoardError(board.error)


def codes_of(board: Board) -> bytes:
    """Return a board's codes. Raise BoardError if it is malformed."""
    return reading_of(board).codes


def one_line_of(board: Board) -> str | None:
    """Return a board on one line, as JSON has it, or None if it is malformed."""
    return None if board.error else board._notation.one_line(codes_of(board))


def keep_guess(board: Board, guess: Guessed) -> None:
    """Leave with a board what it was read from, as its notation was only guessed."""
    board._guess = guess


def guess_of(board: Board) -> Guessed | None:
    """Return what a board was read from, if its notation was only guessed."""
    return board._guess


def pencil_marks_of(board: Board) -> PencilMarks | None:
    """Return the candidates that a file had in place of this board, if it did."""
    return board._content if isinstance(board._content, PencilMarks) else None


def brought_by(*boards: object) -> Brought | None:
    """Return the rules that came with the first of some boards to have any. Only a Board can."""
    for board in boards:
        if isinstance(board, Board) and board._brought:
            return board._brought
    return None


def hold_to(board: Board, brought: Brought | None) -> Board:
    """Give a board, and its puzzle, the rules that came with it or with the board that it was made from."""
    board._brought = brought
    if board.puzzle:
        board.puzzle._brought = brought
    return board


def notation_of(board: Board) -> Notation:
    """Return the notation of the ruleset that read a board."""
    return board._notation
