"""The constraint that some cells spell one of a list of words."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import PlainValidator, ValidationInfo, WithJsonSchema

from ..checks.diagrams import Machine
from ..engine.origins import Explanation, Reason, Seen
from ..errors import counted, quote
from ..grid.alphabet import Alphabet
from ..grid.geometry import Group
from ..grid.places import NUMBERED, Phrase
from ..lowering.builder import Builder
from ..lowering.fields import WORD, Cells, context_of, one_or_list
from ..lowering.kind import Constraint
from ..lowering.over import Over, groups_of, name_of_group
from ..lowering.vocabulary import Vocabulary
from ..lowering.words import read_words

# The symbols of a word, as the alphabet spells them.
_Word = tuple[str, ...]


def _read_list(written: object, info: ValidationInfo) -> tuple[_Word, ...]:
    """Return each different word of a list, or of one text in which spaces or commas stand between them."""
    context = context_of(info)
    items = written if isinstance(written, list) else read_words(written, "a list of words")
    if not items:
        raise ValueError("expected a list of words, found none")
    words = [_read_word(item, context.alphabet) for item in items]
    context.budget.charge_steps(sum(map(len, words)))
    return tuple(dict.fromkeys(words))


def _read_word(written: object, alphabet: Alphabet) -> _Word:
    """Return the symbols of a word, which may be packed, spaced or a list."""
    parts = read_words(written, "a word")
    if not parts:
        raise ValueError("expected a word, found nothing")
    if alphabet.packs and isinstance(written, str) and len(parts) == 1:
        parts = list(unicodedata.normalize("NFC", parts[0]))  # so that an accent stays on its letter
    try:
        if number := next(filter(alphabet.is_by_value, parts), None):  # in a word it is a slip, and no letter
            raise ValueError(f"{quote(number)} is not a symbol ({alphabet})")
        return tuple(alphabet.symbols[alphabet.symbol_code(part)] for part in parts)
    except ValueError as error:
        raise ValueError(f"in {quote(_spelled(parts))}, {error}") from None


def _spelled(symbols: Sequence[str]) -> str:
    """Return a word as text: packed if it can be, and otherwise with spaces."""
    can_be_packed = all(len(symbol) == 1 for symbol in symbols)
    return "".join(symbols) if can_be_packed else " ".join(symbols)


@dataclass(frozen=True)
class _Spells(Machine):
    """Accepts the values of any of some words of one length. A state is a node of their trie."""

    words: frozenset[tuple[int, ...]]

    effort = 1  # a step is one look-up

    @cached_property
    def _children(self) -> list[dict[int, int]]:
        """For each node, the node that each value leads to. The first is the root."""
        children: list[dict[int, int]] = [{}]
        for word in sorted(self.words):
            node = 0
            for value in word:
                if value not in children[node]:
                    children[node][value] = len(children)
                    children.append({})
                node = children[node][value]
        return children

    def start(self) -> int:
        return 0

    def step(self, state: int, value: int) -> int | None:
        return self._children[state].get(value)

    def rows(self, states: Sequence[int], values: Sequence[int], left: int) -> Iterable[Iterable[int | None]]:
        return (map(self._children[state].get, values) for state in states)

    def accepts(self, state: int) -> bool:
        return not self._children[state]


def _not_listed(group_name: Phrase | None) -> Reason:
    """Return the reason for a group that spells none of the words, or can no longer spell one."""

    def reason(seen: Seen) -> Explanation:
        group = name_of_group(seen.places, group_name, seen.cells)
        if not seen.is_full:
            return f"{seen.name}: no word fits {group} with {seen.contents}", {}
        word = _spelled([seen.spelling[code] for code in seen.codes])
        return f"{seen.name}: {word} in {group} is not one of the words", {"word": word}

    return reason


class OneOf(Constraint, keyword="one_of"):
    """Each group, read in order, spells one of the `words`. The groups are `cells`, or whatever `over` names.

    A word is written in symbols: packed, as `CAT` or `127` is, or spaced, or as a list. A group is held to
    the words of its own length, and it is a mistake if there are none.

    rule:   one_of: {cells: r1c1:r1c3, words: [169, 256, 729]}
    passes: 2 5 6
    fails:  2 6 5
    """

    does_arithmetic = False
    is_the_same_anywhere = True

    cells: Cells | None = None
    over: Over = ()
    words: Annotated[Any, PlainValidator(_read_list), WithJsonSchema(one_or_list(one_or_list(WORD)))]

    def listed_cells(self) -> Group | None:
        return self.cells

    def rule_params(self) -> dict[str, Any]:
        return super().rule_params() | {"words": tuple(map(_spelled, self.words))}

    def lower(self, build: Builder) -> None:
        machine_of_length = self._machines(build.alphabet)
        for cells, group_name in groups_of(build, self.keyword, self.cells, self.over).items():
            if len(cells) not in machine_of_length:
                group = name_of_group(NUMBERED, group_name, cells)
                raise ValueError(f"{group} has {counted(len(cells), 'cell')}, and no word is of that length")
            build.automaton(cells, machine_of_length[len(cells)], _not_listed(group_name))

    def _machines(self, alphabet: Alphabet) -> dict[int, _Spells]:
        """Return the machine for the words of each length."""
        value_of = dict(zip(alphabet.symbols, alphabet.values, strict=True))
        words_of_length: dict[int, list[tuple[int, ...]]] = {}
        for word in self.words:
            values = tuple(value_of[symbol] for symbol in word)
            words_of_length.setdefault(len(word), []).append(values)
        return {length: _Spells(frozenset(words)) for length, words in words_of_length.items()}

    def general(self, vocab: Vocabulary) -> str:
        return self._said_of(vocab, vocab.scope(self.over) or "its cells")

    def stated(self, vocab: Vocabulary) -> str:
        return self._said_of(vocab, vocab.cells(self.cells or ()))

    def _said_of(self, vocab: Vocabulary, groups: str) -> str:
        words = (_spelled([vocab.spell(symbol) for symbol in word]) for word in self.words)
        return f"Read in order, {groups} must spell {vocab.listed(words, 'or')}."
