"""Finds the sizes and the spellings that some text could be in, without knowing its form.

It only proposes. A size that it wrongly proposes costs one trial, and decides nothing.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import isqrt

from .. import limits
from ..grid.alphabet import BLANK, TO_NARROW, UNKNOWN, Alphabet
from ..grid.letters import letters_of
from ..grid.spellings import Symbols, usual_spellings

SMALLEST_SIZE = 4

# The patterns are left to be compiled on first use, because classic boards need none of them.
_MARKUP = r"</?[a-zA-Z][^<>=]{0,40}>|\\[a-zA-Z]{2,}|&\w+;|(?<![\w*.])\*\*(?=\w)|(?<=\w)\*\*(?![\w*.])"
_WORD = r"""[^\s,;:=|!/&<>()\[\]{}"'`\\\u2500-\u257f]+"""
_LIKE_AN_ITEM = r"(?i).{1,2}|-?[0-9]{1,3}(?:\.[0-9]*(?:e\+[0-9]+)?)?|\W+|_+|none|null|nan"
_END_OF_A_LIST = r"\]|\n\s*\n"
_DELIMITERS = ",;\t|"

# The first lines are enough for the rows of the largest grid, with a border under each.
_MOST_LINES = 2 * limits.SIDE + 100
# A row may have this many parts besides its items: labels, and the empty fields outside its bars.
_MOST_EXTRA_PARTS = 3
# A reply may have far more words than items, so an item that is no small letter outweighs this many.
_WEIGHT_BESIDE_PROSE = 100
# Besides the boards' own, there may be runs of labels, and of boards that are cut in another way.
_MOST_SAMPLES = 3
# A spelling is worth trying if it has this share of the items. The others may be labels or slips.
_LEAST_SHARE_OF_ITEMS = 0.8


@dataclass
class Measure:
    """What speaks for one size."""

    weight: int = 0
    is_exact: bool = False  # some run has just the length of a row or of a board
    # The items of each kind of run, which keeps the words of a fitting length apart from the boards.
    items_by_kind: defaultdict[tuple[int, bool], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    weight_of_kind: Counter[tuple[int, bool]] = field(default_factory=Counter)

    def add(self, run: Sequence[str], is_exact: bool) -> None:
        """Count a run of items. It weighs more if its length is just right, and if it is unlike prose."""
        could_be_prose = _could_be_prose(run)
        weight = len(run) * (2 if is_exact else 1) * (1 if could_be_prose else _WEIGHT_BESIDE_PROSE)
        kind = len(run), could_be_prose
        self.weight += weight
        self.is_exact = self.is_exact or is_exact
        self.items_by_kind[kind].update(run)
        self.weight_of_kind[kind] += weight

    @property
    def samples(self) -> list[Counter[str]]:
        """The items of the few weightiest kinds of run, in that order. There is always one."""
        kinds = self.weight_of_kind.most_common(_MOST_SAMPLES)
        return [self.items_by_kind[kind] for kind, _ in kinds] or [Counter()]


def measures_of(text: str) -> dict[int, Measure]:
    """Return what speaks for each size that some text could have, the likeliest size first."""
    text = unicodedata.normalize("NFC", text).translate(TO_NARROW).replace("\\n", "\n")
    text = re.sub(_MARKUP, " ", text)
    lines = text.splitlines()[:_MOST_LINES]
    # A list may run over many lines, with as little as one item on each.
    lists = re.split(_END_OF_A_LIST, text)[:_MOST_LINES]

    measures: defaultdict[int, Measure] = defaultdict(Measure)
    for pieces in (lines, lists):
        runs = [run for piece in pieces for run in _runs_in(piece)]
        run_counts = Counter(map(len, runs))
        for run in runs:
            for size, is_exact in _sizes_for(len(run), run_counts[len(run)]):
                measures[size].add(run, is_exact)
    likeliest_first = sorted(measures, key=lambda size: (-measures[size].weight, size))
    return {size: measures[size] for size in likeliest_first}


def _could_be_prose(run: Sequence[str]) -> bool:
    letters = "".join(run)
    return letters.rstrip(".").isalpha() and letters[1:].islower()


def _runs_in(piece: str) -> Iterator[Sequence[str]]:
    """Yield whatever could be the items of a row or a board in a piece of text, in each way of cutting it."""
    words = re.findall(_WORD, piece)
    for is_an_item, run in groupby(words, _is_like_an_item):
        if is_an_item:
            yield list(run)
    for length, group in groupby(map(letters_of, words), len):
        packed_words = list(group)
        if length > 1:
            yield [letter for word in packed_words for letter in word]
        if length > SMALLEST_SIZE and len(packed_words) > 1:
            yield from packed_words
    # Empty fields and spaces may be blanks.
    for delimiter in _DELIMITERS:
        fields = [part.strip(" []{}\"'") for part in piece.split(delimiter)]
        if "" in fields[1:-1] and "\n" not in piece:
            yield fields
    yield from _with_spaces_for_blanks(piece)


def _is_like_an_item(word: str) -> bool:
    return re.fullmatch(_LIKE_AN_ITEM, word) is not None or len(letters_of(word)) == 1


def _with_spaces_for_blanks(line: str) -> Iterator[Sequence[str]]:
    """Yield the items of a line as they would be if each had one character, or two within bars."""
    if "  " not in line or "\n" in line:
        return
    boxes = re.split("[|│┃║]", line)[1:-1]
    yield [character.strip() for character in "".join(boxes) or line]
    if boxes:
        yield [box[start : start + 2].strip() for box in boxes for start in range(0, len(box) - 1, 2)]


def _sizes_for(item_count: int, run_count: int) -> Iterator[tuple[int, bool]]:
    """Yield each size that a run of items could belong to, and whether its length is just right.

    `run_count` is how many runs are that long. A grid has about as many rows as each has items.
    """
    if 2 * run_count >= item_count:
        for extra_count in range(_MOST_EXTRA_PARTS + 1):
            if SMALLEST_SIZE <= item_count - extra_count <= limits.SYMBOLS:
                yield item_count - extra_count, extra_count == 0
    for board_count in (1, 2):
        cell_count = item_count // board_count
        for size in (isqrt(cell_count), isqrt(cell_count) + 1):
            if SMALLEST_SIZE <= size <= limits.SYMBOLS and 2 * abs(cell_count - size * size) <= size:
                yield size, item_count == board_count * size * size


def likely_spellings(size: int, measure: Measure) -> list[Symbols]:
    """Return the spellings of a size that the items of a measure could be in, the likeliest first."""
    spellings = [symbols for items in measure.samples for symbols in _spellings_of(size, items)]
    return list(dict.fromkeys(spellings))


def _spellings_of(size: int, items: Counter[str]) -> list[Symbols]:
    """Return the spellings that most of some items are written in, those that have the most first."""
    spellings = usual_spellings(size)
    if letters := _own_letters(size, items):
        spellings.append(letters)
    shares = {symbols: share_spelled_in(symbols, items) for symbols in spellings}
    likely = [symbols for symbols, share in shares.items() if share >= _LEAST_SHARE_OF_ITEMS]
    return sorted(likely, key=lambda symbols: -shares[symbols])


def share_spelled_in(symbols: Symbols, items: Counter[str]) -> float:
    """Return the share of the items other than blanks that are those symbols, and not just their values."""
    alphabet = Alphabet(symbols)
    spelled_count = 0
    other_count = 0
    for item, count in items.items():
        code = alphabet.code(item)
        if code == UNKNOWN and item.isascii() and not item.isalnum():
            continue  # a filler, or another mark that is in no spelling
        if code == UNKNOWN or alphabet.is_by_value(item):
            other_count += count
        elif code != BLANK and item.strip("0."):  # a zero says nothing, as it is a symbol or a blank
            spelled_count += count
    return spelled_count / (spelled_count + other_count) if other_count else 1.0


def _own_letters(size: int, items: Counter[str]) -> Symbols | None:
    """Return the commonest letters, if they are enough for a size."""
    as_written = Counter({item: count for item, count in items.items() if _is_a_letter(item)})
    in_one_case: Counter[str] = Counter()
    first_spelling: dict[str, str] = {}
    for letter, count in as_written.most_common():
        in_one_case[first_spelling.setdefault(letter.casefold(), letter)] += count
    letters = in_one_case if len(in_one_case) >= size else as_written
    if len(letters) < size:
        return None
    return tuple(sorted(letter for letter, _ in letters.most_common(size)))


def _is_a_letter(item: str) -> bool:
    """Return whether an item is one letter, or one picture such as an emoji."""
    if not item or len(letters_of(item)) > 1:
        return False
    return item[0].isalpha() or unicodedata.category(item[0]) == "So"
