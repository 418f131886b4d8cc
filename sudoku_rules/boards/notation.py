"""How the boards of one ruleset are written: their shape and their spelling."""

from codecs import charmap_decode
from collections.abc import Callable, Iterable, Mapping, Sequence

from .. import advice
from ..bits import codes_in
from ..doubts import About, Doubt
from ..errors import BoardError, Misfit, counted, quote
from ..grid.alphabet import BLANK, UNKNOWN, Alphabet, Stacked
from ..grid.geometry import Cell, Geometry, parse_cell
from ..grid.places import Headings
from ..grid.slots import Slots

ZEROS = ("0", "00", "0.0")


class Aside(Misfit):
    """Cells that are quoted in passing, such as a list of columns. They are no attempt at a board."""


class PencilMarks(Misfit):
    masks: Sequence[int]


class MixedSpellings(Misfit):
    """A board that has both letters and numbers in their place. `codes` reads each number as a value."""

    def __init__(self, doubt: Doubt, codes: bytes) -> None:
        super().__init__(*doubt.misfit().args)
        self.cause = doubt.cause
        self.codes = codes


class Noted(bytes):
    """Codes, with something that was noticed while they were read."""

    zeros: int = 0  # how many blanks were written as 0; counted only on a board that lacks a symbol
    struck: Sequence[tuple[int, int]] = ()  # the candidates, as (cell, code), that a player has ruled out
    marks: Sequence[int] = ()  # in place of codes: each cell's candidates
    headings: Headings | None = None


def noted_fault(fault: object) -> Noted:
    """What is kept of something that is no board. Pencil marks are of use to a hint."""
    noted = Noted()
    noted.marks = fault.masks if isinstance(fault, PencilMarks) else ()
    return noted


class Notation:
    """The shape and the alphabets of a ruleset's boards. It turns cells into codes, and codes into words."""

    def __init__(
        self,
        geometry: Geometry,
        alphabet: Alphabet,
        suggest: Callable[..., Iterable[str]],
        layers: Mapping[str, Alphabet] | None = None,
        is_stated: bool = False,
    ) -> None:
        """`suggest` names the bundled rulesets that some cells would fit, or that have just some symbols.

        `is_stated` says that the user gave the blanks or respelled the boards, which settles what 0 is.
        """
        self.is_stated = is_stated
        self.may_count_from_zero = not is_stated and alphabet.code(0) == BLANK
        self.geometry = geometry
        self.layers = dict(layers or {})
        self.alphabets = (alphabet, *self.layers.values())
        self.alphabet = Stacked(alphabet, self.alphabets[1:]) if layers else alphabet
        self.suggest = suggest
        self.cell_count = len(geometry.cells)
        self.slots = Slots(geometry, self.alphabets)
        self.slot_count = len(self.slots)

    def __reduce__(self) -> tuple[object, ...]:
        return Notation, (self.geometry, self.alphabets[0], self.suggest, self.layers, self.is_stated)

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
        if len(items) == geometry.area != self.cell_count:
            items = [items[place] for place in geometry.places]
        if len(items) != self.cell_count:
            raise self.misfit(f"has {counted(len(items), 'cell')}, not {self.cell_count}", items)
        codes = self._codes(items)
        if (bad := codes.find(UNKNOWN)) >= 0:
            found = f"has {quote(items[bad % self.cell_count])} at {geometry.cells[bad % self.cell_count]}"
            symbols = " / ".join(map(str, self.alphabets))
            raise self.misfit(f"{found}, which is neither a symbol ({symbols}) nor a blank", items)
        self._require_one_spelling(items, codes)
        lacks_a_symbol = BLANK in codes and len(set(codes[: self.cell_count]) - {BLANK}) < len(self.alphabet)
        if lacks_a_symbol and self.may_count_from_zero:
            codes = Noted(codes)
            codes.zeros = sum(str(item).strip() in ZEROS for item in self._layer_of(items, 0))
        return codes

    def _codes(self, items: Sequence[object]) -> bytes:
        if isinstance(self.alphabet, Stacked):
            return b"".join(map(bytes, zip(*map(self.alphabet.codes, items), strict=True)))
        if isinstance(items, str) and items.isascii():
            codes = items.encode().translate(self.alphabet.character_table)
            if UNKNOWN not in codes or not self.alphabet.packs:
                return codes
        return bytes(map(self.alphabet.code, items))

    def _layer_of(self, items: Sequence[object], layer: int) -> Sequence[object]:
        """What each cell has for that layer, or None."""
        if not isinstance(self.alphabet, Stacked):
            return items
        cells = map(self.alphabet.parts, items)
        return [parts[layer] if layer < len(parts) else None for parts in cells]

    def _require_one_spelling(self, items: Sequence[object], codes: bytes) -> None:
        """Beside the letters of `A-Y`, a `7` is more likely a symbol of another alphabet than a `G`."""
        for layer, alphabet in enumerate(self.alphabets):
            if not alphabet.spelled_two_ways:
                continue
            written = self._layer_of(items, layer)
            words: dict[object, int] = {}  # each with the first cell that has it
            for slot, word in enumerate(written):
                words.setdefault(word, slot)
            number = next(filter(alphabet.is_by_value, words), None)
            letter = None if number is None else next(filter(alphabet.is_by_name, words), None)
            if letter is None:
                continue
            found = (f"{quote(word)} at {self.cell_at(words[word])}" for word in (number, letter))
            cause = f"mixes two spellings, with {' and '.join(found)}"
            remedy = f"if both are symbols, give {advice.setting('symbols', _as_alphabet(written, alphabet))}"
            raise MixedSpellings(Doubt(About.RECORD, cause, remedy), codes)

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
        has_size = len(items) == self.cell_count
        strangers = {quote(item) for item in items if self.alphabet.code(item) == UNKNOWN} if has_size else ()
        # The right cells in the wrong rows would "fit" the very ruleset that refused them.
        if (strangers or not has_size) and (names := list(self.suggest(items))):
            flags = " or ".join(map(advice.ruleset, names))
            return Misfit(f"{fault}; it would fit the bundled ruleset {' or '.join(names)} ({flags})")
        if len(strangers) > 2 and len(set(map(quote, items))) <= len(self.alphabet) + 1:
            return Misfit(
                f"{fault}; if it is spelled in other symbols, give them with {advice.setting('symbols')}"
            )
        if len(strangers) == 1 and BLANK not in map(self.alphabet.code, items):
            mark = next(item for item in items if self.alphabet.code(item) == UNKNOWN)
            if isinstance(mark, str) and len(mark) == 1 and sum(item == mark for item in items) > 1:
                return Misfit(f"{fault}; if it marks the blanks, give {advice.setting('blanks', mark)}")
        is_number = isinstance(items, str) and items.isdigit() and items[0] != "0" and "0" in items
        if is_number and self.cell_count // 2 < len(items) < self.cell_count:
            return Misfit(f"{fault}; if it was stored as a number, it has lost its leading zeros")
        return Misfit(fault)

    def _pencil_marks(self, items: Sequence[object]) -> list[int] | None:
        """Each cell's candidates, if they are written as a word or with a place for every symbol."""
        count = len(self.alphabet)
        if isinstance(items, str) and len(items) == self.cell_count * count > self.cell_count:
            codes = list(map(self.alphabet.code, items))
            if all(code in (at % count, BLANK) for at, code in enumerate(codes)):
                cells = (codes[at : at + count] for at in range(0, len(codes), count))
                return [sum(1 << code for code in cell if code != BLANK) for cell in cells]
        if len(items) != self.cell_count:
            return None
        masks = [self.alphabet.candidates(item) if isinstance(item, str) else 0 for item in items]
        return masks if all(masks) and sum(mask.bit_count() > 1 for mask in masks) > 1 else None

    def spell(self, codes: bytes, blank: str) -> list[str]:
        """A word for each cell. The other layers are left out while they are all blank."""
        words = []
        for number, alphabet in enumerate(
            self.alphabets if codes[self.cell_count :].strip(b"\xff") else self.alphabets[:1]
        ):
            own, mark = (
                codes[number * self.cell_count : (number + 1) * self.cell_count],
                alphabet.blank if number else blank,
            )
            words.append([mark if code == BLANK else alphabet.symbols[code] for code in own])
        return words[0] if len(words) == 1 else list(map("/".join, zip(*words, strict=True)))

    def one_line(self, codes: bytes) -> str:
        return self.one_line_each(codes, [0], None)[0]

    def one_line_each(self, data: bytes, starts: Iterable[int], table: bytes | None) -> list[str]:
        """`table` has the code of each byte, unless they are codes already."""
        blank = self.alphabet.blank if "." in self.alphabet.symbols else "."
        characters, slots = "".join([*self.alphabet.symbols, blank]), self.slot_count
        if not self.layers and len(characters) == len(self.alphabet) + 1:
            characters = characters.ljust(BLANK + 1, blank)
            by_byte = charmap_decode(table, "strict", characters)[0] if table else characters
            text = charmap_decode(data, "strict", by_byte)[0]
            return [text[at : at + slots] for at in starts]
        boards = [self.spell(data[at : at + slots].translate(table), blank) for at in starts]
        are_packed = (self.alphabet.packs and sum(map(len, words)) == self.cell_count for words in boards)
        return [
            ("" if is_packed else " ").join(words)
            for words, is_packed in zip(boards, are_packed, strict=True)
        ]

    def cell_at(self, slot: int) -> Cell:
        return self.geometry.cells[slot % self.cell_count]

    def symbol_at(self, slot: int, code: int) -> str:
        """As a board would have it: `./dark` for a symbol of the second layer."""
        layer = slot // self.cell_count
        return "/".join(
            [*(above.blank for above in self.alphabets[:layer]), self.alphabets[layer].symbols[code]]
        )

    def placed(self, pairs: Iterable[tuple[int, int]]) -> list[str]:
        """Such as `5 at r1c1`, for each slot and code."""
        return [f"{self.symbol_at(slot, code)} at {self.cell_at(slot)}" for slot, code in pairs]

    def by_cell(self, masks: Mapping[int, int]) -> dict[Cell, tuple[str, ...]]:
        """The symbols of each slot's mask."""
        found: dict[Cell, tuple[str, ...]] = {}
        for slot, mask in sorted(masks.items(), key=lambda item: (item[0] % self.cell_count, item[0])):
            symbols = tuple(self.symbol_at(slot, code) for code in codes_in(mask))
            found[self.cell_at(slot)] = found.get(self.cell_at(slot), ()) + symbols
        return found


def _as_alphabet(items: Sequence[object], alphabet: Alphabet) -> str | None:
    """The characters of a board, digits first, if they are as many as the alphabet has symbols."""
    characters = sorted({str(item).upper() for item in items if str(item).isalnum() and len(str(item)) == 1})
    if len(characters) == len(alphabet) + 1 and characters[0] == "0":
        del characters[0]  # it marks the blanks
    return str(Alphabet(characters)) if len(characters) == len(alphabet) else None
