"""Finds the sizes and the spellings that some text could be in, without knowing its form.

It only proposes. A size that it wrongly proposes costs one trial, and decides nothing.
"""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from .. import limits
from ..grid.alphabet import BLANK, TO_NARROW, UNKNOWN, Alphabet
from ..grid.letters import letters_of
from ..grid.spellings import Symbols, usual_spellings

SMALLEST_SIZE = 4

# The patterns are left to be compiled on first use, because classic boards need none of them.
_MARKUP = r"</?[a-zA-Z][^<>=]{0,40}>|\\[a-zA-Z]{2,}|&\w+;|(?<![\w*.])\*\*(?=\w)|(?<=\w)\*\*(?![\w*.])"
_WORD = r"""[^\s,;:=|!/&<>()\[\]{}"'`\\\u2500-\u257f]+"""
_LIKE_AN_ITEM = r"(?i).{1,2}|-?[0-9]{1,3}(?:\.[0-9]*(?:e\+[0-9]+)?)?|\W+|_+|none|null|nan"
_ESCAPED_LETTERS = r"(?:\\u[0-9a-fA-F]{4})+"  # as JSON writes them
_DECIMAL = r"[0-9]{1,3}\.0+e\+[0-9]+"  # as NumPy saves a number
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
# Spellings are worked out for no more sizes than this.
_MOST_MEASURES = 24
# A size at which a tenth of the items are strangers keeps about a tenth of its weight.
_STRICTNESS = 20
# What is left of the weight of a size whose first or last symbol never occurs.
_WITHOUT_AN_END = 0.1
# A spelling is worth trying if it has this share of the items. The others may be labels or slips.
_LEAST_SHARE_OF_ITEMS = 0.8

# The length of some runs, and whether they could be prose.
_Kind = tuple[int, bool]


@dataclass
class Measure:
    """What speaks for one size."""

    size: int
    is_exact: bool = False  # some run has just the length of a row or of a board
    # The items of each kind of run, which keeps the words of a fitting length apart from the boards.
    items_by_kind: defaultdict[_Kind, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    weight_of_kind: Counter[_Kind] = field(default_factory=Counter)

    def add(self, run: Sequence[str], placing: "_Placing") -> None:
        """Count a run of items, less any labels. It weighs less if it is like prose."""
        could_be_prose = _could_be_prose(run)
        kind = len(run), could_be_prose
        items = _less_labels(run, placing.label_count)
        self.is_exact = self.is_exact or placing.is_exact
        self.items_by_kind[kind].update(items)
        self.weight_of_kind[kind] += (
            len(items) * placing.weight * (1 if could_be_prose else _WEIGHT_BESIDE_PROSE)
        )

    @property
    def samples(self) -> list[Counter[str]]:
        """The items of the few weightiest kinds of run, in that order. There is always one."""
        kinds = self.weight_of_kind.most_common(_MOST_SAMPLES)
        return [self.items_by_kind[kind] for kind, _ in kinds] or [Counter()]

    @cached_property
    def spellings(self) -> list[Symbols]:
        """The spellings of this size that the items could be in, the likeliest first."""
        spellings = [symbols for items in self.samples for symbols in _spellings_of(self.size, items)]
        return list(dict.fromkeys(spellings))

    def likelihood(self) -> float:
        """Return the weight of the runs, which counts for little unless their items are in one spelling."""
        if not self.spellings:
            return 0
        share = max(share_spelled_in(self.spellings[0], items) for items in self.samples)
        # Labels make a grid seem one larger, but bring no further symbol.
        present = {item.upper() for items in self.samples for item in items}
        has_both_ends = any(
            present >= {symbols[0].upper(), symbols[-1].upper()} for symbols in self.spellings
        )
        return self.weight_of_kind.total() * share**_STRICTNESS * (1 if has_both_ends else _WITHOUT_AN_END)


class _Placing(NamedTuple):
    """How a run of items would belong to a board of some size."""

    size: int
    is_exact: bool
    weight: int
    label_count: int = 0


def measures_of(text: str) -> dict[int, Measure]:
    """Return what speaks for each size that some text could have, the likeliest size first."""
    text = re.sub(_ESCAPED_LETTERS, lambda escapes: json.loads(f'"{escapes[0]}"'), text)
    text = unicodedata.normalize("NFC", text).translate(TO_NARROW).replace("\\n", "\n")
    text = re.sub(_MARKUP, " ", text)
    lines = text.splitlines()[:_MOST_LINES]
    # A list may run over many lines, with as little as one item on each.
    lists = re.split(_END_OF_A_LIST, text)[:_MOST_LINES]

    measures: dict[int, Measure] = {}
    for pieces in (lines, lists):
        runs = [run for piece in pieces for run in _runs_in(piece)]
        run_counts = Counter(map(len, runs))
        for run in runs:
            for placing in _placings_of(len(run), run_counts[len(run)]):
                measures.setdefault(placing.size, Measure(placing.size)).add(run, placing)
    weightiest = sorted(measures.values(), key=lambda measure: -measure.weight_of_kind.total())
    likeliest = sorted(weightiest[:_MOST_MEASURES], key=lambda measure: (-measure.likelihood(), measure.size))
    return {measure.size: measure for measure in likeliest}


def _less_labels(run: Sequence[str], label_count: int) -> Sequence[str]:
    """Return a row less that many parts. The first is taken from its start, the second from its end."""
    end_count = label_count // 2
    return run[label_count - end_count : len(run) - end_count]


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
        # Among other words, a few short ones of one length are values, and no packed groups.
        are_groups = length >= SMALLEST_SIZE or len(packed_words) >= len(words) - _MOST_EXTRA_PARTS
        if re.fullmatch(_DECIMAL, "".join(packed_words[0])):
            continue
        if length > 1 and are_groups:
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


def _placings_of(item_count: int, run_count: int) -> Iterator[_Placing]:
    """Yield each way in which a run of items could belong to a board.

    `run_count` is how many runs are that long. A grid has about as many rows as each has items.
    """
    for label_count in range(_MOST_EXTRA_PARTS + 1):
        size = item_count - label_count
        if SMALLEST_SIZE <= size <= limits.SYMBOLS and 2 * run_count >= size:
            # A header may be one run too many, and a faulty row one too few.
            make_whole_grids = run_count % size in (size - 1, 0, 1)
            weight = (2 if make_whole_grids else 1) * (1 if label_count else 2)
            yield _Placing(size, is_exact=not label_count, weight=weight, label_count=label_count)
    for board_count in (1, 2):
        cell_count = item_count // board_count
        for size in (isqrt(cell_count), isqrt(cell_count) + 1):
            if SMALLEST_SIZE <= size <= limits.SYMBOLS and 2 * abs(cell_count - size * size) <= size:
                is_exact = item_count == board_count * size * size
                yield _Placing(size, is_exact, weight=4 if is_exact else 1)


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
