"""How the boards of one ruleset are written: their shape and their spelling."""

from collections.abc import Callable, Iterable, Sequence

from ..alphabet import BLANK, UNKNOWN, Alphabet
from ..errors import BoardError, counted, quote
from ..geometry import Cell, Geometry, parse_cell


class Misfit(Exception):
    """Why something is not a board, worded to follow "the board" or "the puzzle"."""


class Notation:
    def __init__(
        self, geometry: Geometry, alphabet: Alphabet, suggest: Callable[[Sequence[object]], Iterable[str]]
    ) -> None:
        """`suggest` names the bundled rulesets that some cells would fit."""
        self.geometry = geometry
        self.alphabet = alphabet
        self.suggest = suggest
        self.cells = len(geometry.cells)

    def __reduce__(self) -> tuple[object, ...]:
        return Notation, (self.geometry, self.alphabet, self.suggest)

    def number(self, cell: tuple[int, int] | str) -> int:
        geometry = self.geometry
        try:
            return geometry.index[
                geometry.require(parse_cell(cell) if isinstance(cell, str) else Cell(*cell))
            ]
        except ValueError as error:
            raise BoardError(str(error)) from None

    def from_cells(self, items: Sequence[object]) -> bytes:
        """Read just the cells, or the whole rectangle with any filler in its gaps."""
        geometry = self.geometry
        if len(items) == geometry.area != self.cells:
            items = [items[place] for place in geometry.places]
        if len(items) != self.cells:
            raise self.misfit(f"has {counted(len(items), 'cell')}, not {self.cells}", items)
        if isinstance(items, str) and items.isascii():
            codes = items.encode().translate(self.alphabet.character_table)
        else:
            codes = bytes(map(self.alphabet.code, items))
        if (bad := codes.find(UNKNOWN)) >= 0:
            found = f"has {quote(items[bad])} at {geometry.cells[bad]}"
            raise self.misfit(f"{found}, which is neither a symbol ({self.alphabet}) nor a blank", items)
        return codes

    def from_rows(self, rows: Sequence[Sequence[object]]) -> bytes:
        geometry = self.geometry
        height, width = geometry.shape
        items: list[object] = []
        fault = None if len(rows) == height else f"has {counted(len(rows), 'row')}, not {height}"
        for number, (row, own) in enumerate(zip(rows, geometry.rows, strict=False), 1):
            if len(row) == len(own):
                items += row
            elif len(row) == width:
                items += [row[geometry.cells[cell].column] for cell in own]
            else:
                fault = fault or f"has {counted(len(row), 'cell')} in row {number}, not {len(own)}"
        if fault:
            raise self.misfit(fault, [item for row in rows for item in row])
        return self.from_cells(items)

    def misfit(self, fault: str, items: Sequence[object]) -> Misfit:
        has_size = len(items) == self.cells
        strangers = {quote(item) for item in items if self.alphabet.code(item) == UNKNOWN} if has_size else ()
        # The right cells in the wrong rows would "fit" the very ruleset that refused them.
        if (strangers or not has_size) and (names := list(self.suggest(items))):
            flags = " or ".join(f"--rules {name}" for name in names)
            return Misfit(f"{fault}; it would fit the bundled ruleset {' or '.join(names)} ({flags})")
        if len(strangers) > 2 and len(set(map(quote, items))) <= len(self.alphabet) + 1:
            return Misfit(f"{fault}; if it is spelled in other symbols, give them with --symbols")
        return Misfit(fault)

    def spell(self, codes: bytes, blank: str) -> list[str]:
        symbols = self.alphabet.symbols
        return [blank if code == BLANK else symbols[code] for code in codes]

    def one_line(self, codes: bytes) -> str:
        blank = self.alphabet.blank if "." in self.alphabet.symbols else "."
        return ("" if self.alphabet.packs else " ").join(self.spell(codes, blank))
