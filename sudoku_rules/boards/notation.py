"""How the boards of one ruleset are written: their shape and their spelling."""

from codecs import charmap_decode
from collections.abc import Callable, Iterable, Mapping, Sequence

from ..alphabet import BLANK, UNKNOWN, Alphabet, Stacked
from ..bits import codes_in
from ..errors import BoardError, counted, printable, quote
from ..geometry import Cell, Geometry, parse_cell

ZEROS = ("0", "00", "0.0")


class Misfit(Exception):
    """Why something is not a board, worded to follow "the board" or "the puzzle"."""


class Aside(Misfit):
    """Cells that are quoted in passing, such as a list of columns. They are no attempt at a board."""


class PencilMarks(Misfit):
    masks: Sequence[int]


class Noted(bytes):
    """Codes, with something that was noticed while they were read."""

    doubt: str | None = None  # why they may not mean what they were read as
    struck: Sequence[tuple[int, int]] = ()  # the candidates, as (cell, code), that a player has ruled out
    marks: Sequence[int] = ()  # in place of codes: each cell's candidates
    headings: tuple[Sequence[str], Sequence[str]] | None = None  # of the rows and of the columns


def noted_fault(fault: object) -> Noted:
    """What is kept of something that is no board. Pencil marks are of use to a hint."""
    noted = Noted()
    noted.marks = fault.masks if isinstance(fault, PencilMarks) else ()
    return noted


class Notation:
    def __init__(
        self,
        geometry: Geometry,
        alphabet: Alphabet,
        suggest: Callable[..., Iterable[str]],
        layers: Mapping[str, Alphabet] | None = None,
    ) -> None:
        """`suggest` names the bundled rulesets that some cells would fit, or that have just some symbols."""
        self.geometry = geometry
        self.layers = dict(layers or {})
        self.alphabets = (alphabet, *self.layers.values())
        self.alphabet = Stacked(alphabet, self.alphabets[1:]) if layers else alphabet
        self.suggest = suggest
        self.cells = len(geometry.cells)
        self.slots = self.cells * len(self.alphabets)  # a board's codes are those of each layer in turn

    def __reduce__(self) -> tuple[object, ...]:
        return Notation, (self.geometry, self.alphabets[0], self.suggest, self.layers)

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
        if isinstance(self.alphabet, Stacked):
            codes = b"".join(map(bytes, zip(*map(self.alphabet.codes, items), strict=True)))
        elif isinstance(items, str) and items.isascii():
            codes = items.encode().translate(self.alphabet.character_table)
        else:
            codes = bytes(map(self.alphabet.code, items))
        if (bad := codes.find(UNKNOWN)) >= 0:
            found = f"has {quote(items[bad % self.cells])} at {geometry.cells[bad % self.cells]}"
            symbols = " / ".join(map(str, self.alphabets))
            raise self.misfit(f"{found}, which is neither a symbol ({symbols}) nor a blank", items)
        if (
            not self.layers
            and BLANK in codes
            and len(set(codes)) == len(self.alphabet)
            and (doubt := self._doubt(items))
        ):
            codes = Noted(codes)
            codes.doubt = doubt
        return codes

    @property
    def most_doubtful_zeros(self) -> int:
        """More zeros than this are blanks beyond doubt: twice what one symbol has of a full board."""
        return 2 * self.cells // len(self.alphabet) if self.alphabet.code(0) == BLANK else 0

    def _doubt(self, items: Sequence[object]) -> str | None:
        """For a board that lacks just one symbol: whether it looks like one that counts from 0."""
        if isinstance(items, str):
            zeros = items.count("0")
        else:
            zeros = sum(str(item).strip() in ZEROS for item in items)
        if len(self.alphabet) < 4 or not 0 < zeros <= self.most_doubtful_zeros:
            return None
        used = set(map(self.alphabet.code, items))
        present = [symbol for code, symbol in enumerate(self.alphabet.symbols) if code in used]
        (absent,) = set(self.alphabet.symbols) - set(present)
        from_zero = Alphabet(["0", *present])
        flags = [f"--rules {name}" for name in self.suggest(["0", *present], self.cells)]
        advice = " or ".join([*flags, f"--symbols {from_zero}"])
        return f"0 was read as a blank and {absent} never occurs; if 0 is a symbol, give {advice}"

    def from_rows(self, rows: Sequence[Sequence[object]]) -> bytes:
        geometry = self.geometry
        height, width = geometry.shape
        if len(rows) == sum(map(bool, geometry.rows)) < height:  # rows of nothing but holes are left out
            written = iter(rows)
            rows = [next(written) if own else () for own in geometry.rows]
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
        if masks := self._pencil_marks(items):
            marks = PencilMarks("holds pencil marks (candidates), not one symbol in each cell")
            marks.masks = masks
            return marks
        has_size = len(items) == self.cells
        strangers = {quote(item) for item in items if self.alphabet.code(item) == UNKNOWN} if has_size else ()
        # The right cells in the wrong rows would "fit" the very ruleset that refused them.
        if (strangers or not has_size) and (names := list(self.suggest(items))):
            flags = " or ".join(f"--rules {name}" for name in names)
            return Misfit(f"{fault}; it would fit the bundled ruleset {' or '.join(names)} ({flags})")
        if len(strangers) > 2 and len(set(map(quote, items))) <= len(self.alphabet) + 1:
            return Misfit(f"{fault}; if it is spelled in other symbols, give them with --symbols")
        if len(strangers) == 1 and BLANK not in map(self.alphabet.code, items):
            mark = next(item for item in items if self.alphabet.code(item) == UNKNOWN)
            if isinstance(mark, str) and len(mark) == 1 and sum(item == mark for item in items) > 1:
                return Misfit(f"{fault}; if it marks the blanks, give --blanks {printable(mark)}")
        is_number = isinstance(items, str) and items.isdigit() and items[0] != "0" and "0" in items
        if is_number and self.cells // 2 < len(items) < self.cells:
            return Misfit(f"{fault}; if it was stored as a number, it has lost its leading zeros")
        return Misfit(fault)

    def _pencil_marks(self, items: Sequence[object]) -> list[int] | None:
        """Each cell's candidates, if they are written as a word or with a place for every symbol."""
        count = len(self.alphabet)
        if isinstance(items, str) and len(items) == self.cells * count > self.cells:
            codes = list(map(self.alphabet.code, items))
            if all(code in (at % count, BLANK) for at, code in enumerate(codes)):
                cells = (codes[at : at + count] for at in range(0, len(codes), count))
                return [sum(1 << code for code in cell if code != BLANK) for cell in cells]
        if len(items) != self.cells:
            return None
        masks = [self.alphabet.candidates(item) if isinstance(item, str) else 0 for item in items]
        return masks if all(masks) and sum(mask.bit_count() > 1 for mask in masks) > 1 else None

    def spell(self, codes: bytes, blank: str) -> list[str]:
        """A word for each cell. The other layers are left out while they are all blank."""
        words = []
        for number, alphabet in enumerate(
            self.alphabets if codes[self.cells :].strip(b"\xff") else self.alphabets[:1]
        ):
            own, mark = (
                codes[number * self.cells : (number + 1) * self.cells],
                alphabet.blank if number else blank,
            )
            words.append([mark if code == BLANK else alphabet.symbols[code] for code in own])
        return words[0] if len(words) == 1 else list(map("/".join, zip(*words, strict=True)))

    def one_line(self, codes: bytes) -> str:
        return self.one_line_each(codes, [0], None)[0]

    def one_line_each(self, data: bytes, starts: Iterable[int], table: bytes | None) -> list[str]:
        """`table` has the code of each byte, unless they are codes already."""
        blank = self.alphabet.blank if "." in self.alphabet.symbols else "."
        characters, slots = "".join([*self.alphabet.symbols, blank]), self.slots
        if not self.layers and len(characters) == len(self.alphabet) + 1:
            characters = characters.ljust(BLANK + 1, blank)
            by_byte = charmap_decode(table, "strict", characters)[0] if table else characters
            text = charmap_decode(data, "strict", by_byte)[0]
            return [text[at : at + slots] for at in starts]
        boards = [self.spell(data[at : at + slots].translate(table), blank) for at in starts]
        are_packed = (self.alphabet.packs and sum(map(len, words)) == self.cells for words in boards)
        return [
            ("" if is_packed else " ").join(words)
            for words, is_packed in zip(boards, are_packed, strict=True)
        ]

    def cell_at(self, slot: int) -> Cell:
        return self.geometry.cells[slot % self.cells]

    def symbol_at(self, slot: int, code: int) -> str:
        """As a board would have it: `./dark` for a symbol of the second layer."""
        layer = slot // self.cells
        return "/".join(
            [*(above.blank for above in self.alphabets[:layer]), self.alphabets[layer].symbols[code]]
        )

    def placed(self, pairs: Iterable[tuple[int, int]]) -> list[str]:
        """Such as `5 at r1c1`, for each slot and code."""
        return [f"{self.symbol_at(slot, code)} at {self.cell_at(slot)}" for slot, code in pairs]

    def by_cell(self, masks: Mapping[int, int]) -> dict[Cell, tuple[str, ...]]:
        """The symbols of each slot's mask."""
        found: dict[Cell, tuple[str, ...]] = {}
        for slot, mask in sorted(masks.items(), key=lambda item: (item[0] % self.cells, item[0])):
            symbols = tuple(self.symbol_at(slot, code) for code in codes_in(mask))
            found[self.cell_at(slot)] = found.get(self.cell_at(slot), ()) + symbols
        return found
