"""The words that kinds share when they tell a player a rule."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ..errors import listed
from ..grid.alphabet import Alphabet
from ..grid.geometry import Geometry, Group, rectangle
from .builder import Spread

# A straight line of this many cells is named by its ends.
_SHORTEST_SPAN = 4
_MOST_PLACEHOLDERS = 20  # in one text, as each may stand for a long list
_PLACEHOLDER = re.compile(r"\{(\w+)\}")

# What one group of each built-in word of `over` is called.
_GROUP_NOUNS = {
    "cells": "cell",
    "rows": "row",
    "columns": "column",
    "boxes": "box",
    "board": "whole board",
    "pairs": "pair of cells, near or far",
    "runs": "unbroken run of cells in a row or a column",
    "orthogonal": "pair of cells that share a side",
    "diagonal": "pair of cells that touch only at a corner",
    "king": "pair of cells that touch, even at a corner",
    "knight": "pair of cells a knight's move apart",
    "neighbours": "cross (a cell, then those that share a side with it)",
    "around": "neighbourhood (a cell, then all that touch it)",
    "sight": "field of sight (a cell, then all that it sees along its row and column)",
}


@dataclass(frozen=True)
class Vocabulary:
    """What the words for one entry depend on, besides its own keys."""

    alphabet: Alphabet  # of the entry's layer, as the rule file spells it
    spelling: Sequence[str]  # the same symbols, as boards spell them
    layer: str
    appearances: Mapping[int, str]  # for each code that is drawn as something else, such as `shaded`
    geometry: Geometry
    boxes: Sequence[Group]
    most_listed: int  # a longer list is cut short
    declared_names: Sequence[str] = ()  # of the file's groups and clues
    spread: Spread | None = None  # if the entry is one of several that `at` or `over` stands for

    def of_entry(self, spread: Spread | None) -> "Vocabulary":
        """Return this vocabulary for an entry that came by its cells in that way."""
        return replace(self, spread=spread)

    @property
    def keys_from_clues(self) -> Sequence[str]:
        """The entry's keys whose values a clue gave."""
        return self.spread.keys if self.spread else ()

    @property
    def are_numbers(self) -> bool:
        """Whether each symbol, as boards spell it, is its own value."""
        return tuple(self.spelling) == tuple(map(str, self.alphabet.values))

    @property
    def symbol(self) -> str:
        """What a player calls a symbol: `digit`, `number`, `letter` or `symbol`."""
        are_characters = all(len(symbol) == 1 for symbol in self.spelling)
        if self.are_numbers:
            return "digit" if are_characters else "number"
        return "letter" if are_characters and all(map(str.isalpha, self.spelling)) else "symbol"

    @property
    def value(self) -> str:
        """What a player calls that which is added or compared: `digit`, `number` or `value`."""
        return self.symbol if self.are_numbers else "value"

    def spell(self, symbol: str) -> str:
        """Return a symbol of the rule file as boards spell it."""
        return self.spelling[self.alphabet.symbol_code(symbol)]

    def listed(self, items: Iterable[object], last: str = "and") -> str:
        """Return words such as `a, b and c`."""
        return listed(items, last, most=self.most_listed)

    def symbols(self, symbols: Iterable[str], last: str = "and") -> str:
        """Return words such as `1, 2 and 3`, or `1 (shaded)`, for symbols of the rule file."""
        words = []
        for code in map(self.alphabet.symbol_code, symbols):
            appearance = self.appearances.get(code, self.spelling[code])
            is_drawn_as_itself = appearance == self.spelling[code]
            words.append(appearance if is_drawn_as_itself else f"{self.spelling[code]} ({appearance})")
        return self.listed(words, last)

    def cells(self, cells: Group) -> str:
        """Return words such as `r1c1, r2c2 and r2c3`, or `r1c9 to r1c1`. They keep the order."""
        first, last = cells[0], cells[-1]
        is_in_line = first.row == last.row or first.column == last.column
        if len(cells) >= _SHORTEST_SPAN and is_in_line and cells == rectangle(first, last):
            return f"{first} to {last}"
        return self.listed(cells)

    def scope(self, own_over: Sequence[str] = ()) -> str | None:
        """Return the groups of an entry's `over` in words, such as `each row and each column`, or None."""
        over = self.spread.over if self.spread else own_over
        determiner = "its" if self.spread and self.spread.at else "each"
        phrases = [f"{'the' if word == 'board' else determiner} {self._group_noun(word)}" for word in over]
        return self.listed(phrases) or None

    def _group_noun(self, word: str) -> str:
        if word in self.declared_names:
            return f"group of the {word}"
        return _GROUP_NOUNS.get(word, f"{word} block")


def capitalised(words: str) -> str:
    """Return words as they start a sentence."""
    return words[:1].upper() + words[1:]


def as_sentence(words: str) -> str:
    """Return a setter's words on one line, with a full stop if they end in a letter or a digit."""
    line = " ".join(words.split())
    return f"{line}." if line[-1:].isalnum() else line


def spelled_argument(argument: object) -> str:
    """Return what an entry gives for a parameter, with spaces between the items of a list."""
    return " ".join(map(str, argument)) if isinstance(argument, tuple) else str(argument)


def placeholders_in(pattern: str) -> set[str]:
    """Return the names that some text has in braces."""
    return set(_PLACEHOLDER.findall(pattern))


def filled_in(pattern: str, arguments: Mapping[str, object]) -> str:
    """Return text in which each `{name}` of a parameter is its argument. Other braces stay."""

    def argument_for(match: re.Match[str]) -> str:
        return spelled_argument(arguments.get(match[1], match[0]))

    return _PLACEHOLDER.sub(argument_for, pattern, count=_MOST_PLACEHOLDERS)
