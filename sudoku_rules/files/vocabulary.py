"""The words that a template accepts for a cell."""

import json
from array import array
from functools import lru_cache
from itertools import islice

from ..boards.items import ZEROS
from ..engine.patterns import DASH, DOT, MOST_WORDS, SYMBOL_BYTES, WORD_BYTES, ZERO
from ..grid.alphabet import BLANK, UNKNOWN, Alphabet

# For each way to write a cell, the byte that the kernel makes of it.
Vocabulary = dict[str, int]

_PADDED_DIGITS = [f"{digit:02}" for digit in range(10)]
# An alphabet has four vocabularies, so this many are enough for two.
_VOCABULARIES_KEPT = 8


@lru_cache(_VOCABULARIES_KEPT)
def vocabulary_of(alphabet: Alphabet, *, is_json: bool, by_value: bool) -> Vocabulary:
    """Return an alphabet's vocabulary, with letters either as they are or `by_value`, but never both."""
    meanings = _json_meanings(alphabet) if is_json else _text_meanings(alphabet)
    is_other_spelling = alphabet.is_by_name if by_value else alphabet.is_by_value
    vocabulary = {}
    for word, meaning in meanings.items():
        if is_other_spelling(meaning) or len(word.encode()) > WORD_BYTES:
            continue
        code = alphabet.code(meaning)
        if code == BLANK:
            vocabulary[word] = _byte_of_blank(meaning)
        elif code != UNKNOWN:
            vocabulary[word] = SYMBOL_BYTES[code]
    return dict(islice(vocabulary.items(), MOST_WORDS))


def packed_vocabulary(vocabulary: Vocabulary) -> bytes:
    """Return a vocabulary in the form that a Template holds."""
    numbers = array("I")
    for word, cell_byte in vocabulary.items():
        numbers.append(int.from_bytes(word.encode(), "big"))
        numbers.append(cell_byte)
    return numbers.tobytes()


def _safe_words(alphabet: Alphabet) -> list[str]:
    """Return an alphabet's words, less such marks as dashes and stars, which also make borders and bold."""
    return [word for word in alphabet.words if word.isalnum() or word in (".", "_")]


def _text_meanings(alphabet: Alphabet) -> dict[str, object]:
    """Return each word that may be a cell in plain text, where it means itself."""
    return {word: word for word in (*_safe_words(alphabet), *_PADDED_DIGITS)}


def _json_meanings(alphabet: Alphabet) -> dict[str, object]:
    """Return each word that may be a cell in a JSON list, with the value that it means."""
    values = [None, "", *_safe_words(alphabet), *alphabet.numbers, *map(float, alphabet.numbers)]
    return {json.dumps(value, ensure_ascii=False): value for value in values}


def _byte_of_blank(meaning: object) -> int:
    """Return the byte for one way to write a blank. The kernel tells three ways apart."""
    if str(meaning) in ZEROS:
        return ZERO
    if meaning == "_":
        return DASH
    return DOT
