"""How the boards of one ruleset are written: their shape and their spelling."""

from codecs import charmap_decode
from collections.abc import Callable, Iterable, Mapping

from ..bits import codes_in
from ..errors import BoardError
from ..grid.alphabet import BLANK, Alphabet, Stacked
from ..grid.geometry import Cell, Geometry, parse_cell, spell_cells
from ..grid.slots import MAIN_LAYER, Candidate, Slots


class Notation:
    """The shape and the alphabets of a ruleset's boards. It turns codes into words."""

    def __init__(
        self,
        geometry: Geometry,
        alphabet: Alphabet,
        suggest: Callable[..., Iterable[str]],
        layers: Mapping[str, Alphabet] | None = None,
        is_stated: bool = False,
    ) -> None:
        """Make a notation from the main `alphabet`, and those of any other `layers` by their names.

        `suggest` names the bundled rulesets that some items would fit, or that have just some symbols.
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

    def find_cell(self, cell: tuple[int, int] | str) -> Cell:
        """Return the cell that a caller names as `(0, 0)` or `r1c1`. Raise BoardError if there is none."""
        try:
            named = parse_cell(cell) if isinstance(cell, str) else Cell(*cell)
            return self.geometry.require(named)
        except ValueError as error:
            raise BoardError(str(error)) from None

    def codes_present(self, codes: bytes) -> set[int]:
        """Return the codes of the symbols that occur in a board's main layer."""
        return set(self.slots.codes_of_layer(codes, MAIN_LAYER)) - {BLANK}

    def spell(self, codes: bytes, blank: str) -> list[str]:
        """Return a word for each cell, such as `5` or `5/dark`. A blank in the main layer is `blank`.

        The other layers are left out while they are all blank.
        """
        main_codes, *other_layers = [self.slots.codes_of_layer(codes, layer) for layer in self.slots.layers]
        main_words = _words(main_codes, self.alphabet, blank)
        if all(set(layer_codes) == {BLANK} for layer_codes in other_layers):
            return main_words
        words_by_layer = [main_words]
        for layer_codes, alphabet in zip(other_layers, self.layers.values(), strict=True):
            words_by_layer.append(_words(layer_codes, alphabet, alphabet.blank))
        return ["/".join(parts) for parts in zip(*words_by_layer, strict=True)]

    def one_line(self, codes: bytes) -> str:
        """Return a board as one line: packed if each cell is a character, and otherwise with spaces."""
        return self.one_line_each(codes, [0], table=None)[0]

    def one_line_each(self, data: bytes, starts: Iterable[int], table: bytes | None) -> list[str]:
        """Return `one_line` of the board at each start in `data`.

        `table` turns the bytes into codes, and is None if they are codes already.
        """
        blank = self._blank_of_a_line
        length = self.slot_count
        characters = "".join([*self.alphabet.symbols, blank])
        is_always_packed = not self.layers and len(characters) == len(self.alphabet) + 1
        if is_always_packed:
            # All the data is decoded in one call, as there may be millions of boards.
            character_of_code = characters.ljust(BLANK + 1, blank)
            character_of_byte = _decoded(table, character_of_code) if table else character_of_code
            text = _decoded(data, character_of_byte)
            return [text[start : start + length] for start in starts]
        lines = []
        for start in starts:
            words = self.spell(data[start : start + length].translate(table), blank)
            is_packed = self.alphabet.packs and sum(map(len, words)) == self.cell_count
            lines.append("".join(words) if is_packed else " ".join(words))
        return lines

    @property
    def _blank_of_a_line(self) -> str:
        return self.alphabet.blank if "." in self.alphabet.symbols else "."

    def to_dict(self) -> dict[str, object]:
        """Return the keys of a rule file, with no rules, that reads what `one_line` writes."""
        geometry = self.geometry
        height, width = geometry.size
        data: dict[str, object] = {"size": f"{height}x{width}", "symbols": list(self.alphabet.symbols)}
        if self.is_stated:
            data["blanks"] = list(dict.fromkeys([self._blank_of_a_line, *self.alphabet.blanks]))
        if geometry.grids != (Cell(0, 0),):
            data["grids"] = spell_cells(geometry.grids)
        if geometry.holes:
            data["holes"] = spell_cells(sorted(geometry.holes))
        if self.layers:
            data["layers"] = {name: list(alphabet.symbols) for name, alphabet in self.layers.items()}
        return data

    def symbol_at(self, slot: int, code: int) -> str:
        """Return a symbol as a board would have it, which is `./dark` for one of the second layer."""
        layer = self.slots.layer[slot]
        symbol = self.slots.symbol(slot, code)
        if layer == MAIN_LAYER:
            return symbol
        blanks_before = [alphabet.blank for alphabet in self.alphabets[:layer]]
        return "/".join([*blanks_before, symbol])

    def placed(self, candidates: Iterable[Candidate]) -> list[str]:
        """Return words such as `5 at r1c1` for each candidate."""
        return [f"{self.symbol_at(slot, code)} at {self.slots.cell[slot]}" for slot, code in candidates]

    def by_cell(self, masks: Mapping[int, int]) -> dict[Cell, tuple[str, ...]]:
        """Return the symbols of some slots' masks, for each of their cells in reading order."""
        symbols_at: dict[Cell, tuple[str, ...]] = {}
        for cell, slot in sorted((self.slots.cell[slot], slot) for slot in masks):
            symbols = tuple(self.symbol_at(slot, code) for code in codes_in(masks[slot]))
            symbols_at[cell] = symbols_at.get(cell, ()) + symbols
        return symbols_at


def _words(codes: bytes, alphabet: Alphabet, blank: str) -> list[str]:
    return [blank if code == BLANK else alphabet.symbols[code] for code in codes]


def _decoded(data: bytes, character_of_byte: str) -> str:
    """Return the character for each byte of the data, in one pass that runs no Python code."""
    text, _ = charmap_decode(data, "strict", character_of_byte)
    return text
