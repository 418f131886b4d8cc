"""The public board."""

from collections.abc import Mapping
from typing import Any

from ..errors import BoardError, did_you_mean, quote
from ..grid.alphabet import BLANK, UNKNOWN, Stacked
from ..grid.geometry import Cell
from .notation import Notation, Noted


class Board:
    """A board as a ruleset has read it. `Ruleset.parse`, `read` and `solve` make these.

    One that `read` yields also has its `source` and `line`, the `id` and the `puzzle` that came with it, if
    any, and an `error` if it is malformed. Using the cells of a malformed board raises BoardError.
    """

    __slots__ = ("_codes", "_notation", "error", "id", "line", "puzzle", "source")

    def __init__(self, notation: Notation, codes: bytes, error: str | None = None) -> None:
        self._notation = notation
        self._codes = codes
        self.error = error
        self.puzzle: Board | None = None
        self.source: str | None = None
        self.line: int | None = None
        self.id: str | int | None = None

    @property
    def rows(self) -> tuple[tuple[str | None, ...], ...]:
        """The symbols, row by row. A blank, a hole or a gap between grids is None."""
        return self._rows(0)

    def layer(self, name: str) -> tuple[tuple[str | None, ...], ...]:
        """The rows of another layer."""
        names = list(self._notation.layers)
        if name not in names:
            raise BoardError(f"there is no layer {quote(name)}{did_you_mean(str(name), names)}")
        return self._rows(names.index(name) + 1)

    def _rows(self, layer: int) -> tuple[tuple[str | None, ...], ...]:
        geometry, symbols = self._notation.geometry, self._notation.alphabets[layer].symbols
        rows: list[list[str | None]] = [[None] * geometry.shape[1] for _ in geometry.rows]
        for (row, column), code in zip(
            geometry.cells, codes_of(self)[layer * len(geometry.cells) :], strict=False
        ):
            if code != BLANK:
                rows[row][column] = symbols[code]
        return tuple(map(tuple, rows))

    def __getitem__(self, cell: tuple[int, int] | str) -> str | None:
        code = codes_of(self)[self._notation.number(cell)]
        return None if code == BLANK else self._notation.alphabet.symbols[code]

    def replace(self, changes: Mapping[Any, object]) -> "Board":
        """A copy with other symbols in some cells, and None for a blank. It keeps the puzzle and the id.

        A symbol changes only the layers that it names: `5` the main one, and `5/dark` the first two.
        """
        codes, alphabet = bytearray(codes_of(self)), self._notation.alphabet
        for cell, symbol in changes.items():
            if (code := alphabet.code(symbol)) == UNKNOWN:
                raise BoardError(f"{quote(symbol)} is neither a symbol ({alphabet}) nor a blank")
            named = [code]
            if isinstance(alphabet, Stacked):
                named = alphabet.codes(symbol)[: len(alphabet.parts(symbol))]
            slots = range(self._notation.number(cell), len(codes), self._notation.cell_count)
            for slot, new_code in zip(slots, named, strict=False):
                codes[slot] = new_code
        changed = Board(self._notation, bytes(codes))
        changed.puzzle, changed.id = self.puzzle, self.id
        return changed

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The values, with 0 for a blank, or -1 if 0 is a symbol. Symbols, if numbers would be misread."""
        import numpy as np

        if copy is False:
            raise ValueError("a Board can become an array only by being copied")
        alphabets, planes = self._notation.alphabets, []
        for layer, alphabet in enumerate(alphabets):
            numbers: dict[str | None, int] = dict(zip(alphabet.symbols, alphabet.values, strict=True))
            numbers[None] = 0 if alphabet.code(0) == BLANK else -1
            if any(alphabet.code(number) != alphabet.code(symbol) for symbol, number in numbers.items()):
                planes.append(np.array(self._rows(layer), dtype or object))
            else:
                planes.append(np.array([list(map(numbers.get, row)) for row in self._rows(layer)], dtype))
        return np.stack(planes, -1) if planes[1:] else planes[0]

    # With __getitem__ alone, Python would try to iterate by number.
    __iter__ = None

    def __str__(self) -> str:
        """A grid that `parse` reads back."""
        alphabet, geometry = self._notation.alphabet, self._notation.geometry
        words = dict(zip(geometry.cells, self._notation.spell(codes_of(self), alphabet.blank), strict=True))
        rows = [
            [words.get(Cell(row, column), alphabet.blank) for column in range(geometry.shape[1])]
            for row in range(geometry.shape[0])
        ]
        widest = max(len(word) for row in (alphabet.symbols, *rows) for word in row)
        separator = "" if widest == 1 else "\t" if " " in alphabet.characters else " "
        return "\n".join(
            separator.join(word.rjust(widest * (separator == " ")) for word in row) for row in rows
        )

    def __repr__(self) -> str:
        return f"<Board {f'malformed: {self.error}' if self.error else self._notation.one_line(self._codes)}>"

    def _identity(self) -> object:
        return self.error or tuple(map(self._rows, range(len(self._notation.alphabets))))

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())


def codes_of(board: Board) -> bytes:
    if board.error:
        raise BoardError(f"{board.source}:{board.line}: {board.error}" if board.source else board.error)
    return board._codes


_NOTHING_NOTED = Noted()


def noted(board: Board) -> Noted:
    """What was noticed while a board was read."""
    return board._codes if isinstance(board._codes, Noted) else _NOTHING_NOTED
