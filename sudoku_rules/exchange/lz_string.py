"""LZ-string's base 64, in which links carry their puzzles.

It is decoded here because the libraries for it cannot stop at a size limit, and a link of 100 kB can unpack
to a gigabyte.

The packed bits are a series of tokens, each of which stands for a phrase of the text: a new character, or a
phrase that is known already. Both sides learn phrases as they go, and number them alike: each new
character, and each phrase with the first character of the next. A token has as many bits as the next
phrase's number needs, and every number is written with its lowest bit first.
"""

import string

from .. import limits
from ..errors import RulesetError

TOO_BIG = f"the link unpacks past the limit of {limits.LINK_BYTES >> 20} MiB"

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS_PER_DIGIT = 6
_DIGITS_PER_GROUP = 4
_BITS_OF_DIGIT = {digit: f"{value:0{_BITS_PER_DIGIT}b}" for value, digit in enumerate(_DIGITS)}

# The tokens. After either of the first two comes a character, in that many bits.
_NEW_BYTE = 0
_NEW_WORD = 1
_END = 2
_FIRST_PHRASE = 3
_CHARACTER_BITS = {_NEW_BYTE: 8, _NEW_WORD: 16}


class DamagedData(Exception):
    """The digits are not a packed text, or not the whole of one."""


def compress(text: str) -> str:
    """Return the digits of a text, which must be ASCII and not empty."""
    token_of: dict[str, int] = {}
    next_token = _FIRST_PHRASE
    bits: list[str] = []
    previous_phrase = ""
    start = 0
    while start < len(text):
        character = text[start]
        token_bits = next_token.bit_length()
        is_new = character not in token_of
        if is_new:
            token_of[character] = next_token
            next_token += 1
        if previous_phrase:
            token_of[previous_phrase + character] = next_token
            next_token += 1
        if is_new:
            phrase = character
            bits.append(_as_bits(_NEW_BYTE, token_bits))
            bits.append(_as_bits(ord(character), _CHARACTER_BITS[_NEW_BYTE]))
        else:
            phrase = _longest_known_phrase(text, start, token_of)
            bits.append(_as_bits(token_of[phrase], token_bits))
        previous_phrase = phrase
        start += len(phrase)
    bits.append(_as_bits(_END, next_token.bit_length()))
    return _as_digits("".join(bits))


def _longest_known_phrase(text: str, start: int, token_of: dict[str, int]) -> str:
    end = start + 1
    while end < len(text) and text[start : end + 1] in token_of:
        end += 1
    return text[start:end]


def _as_bits(number: int, bit_count: int) -> str:
    """Return a number in binary, with its lowest bit first."""
    return f"{number:0{bit_count}b}"[::-1]


def _as_digits(bits: str) -> str:
    """Return bits in base 64, ending as LZ-string does. Some decoders read on past the last bit."""
    padded = bits + "0" * _BITS_PER_DIGIT
    starts = range(0, len(bits) + 1, _BITS_PER_DIGIT)
    digits = "".join(_DIGITS[int(padded[start : start + _BITS_PER_DIGIT], 2)] for start in starts)
    return digits + "=" * (-len(digits) % _DIGITS_PER_GROUP)


def decompress(digits: str) -> str:
    """Return the text that some digits pack. Raise DamagedData if they pack none."""
    bits = _BitReader(digits.rstrip("="))
    known_phrases = [""] * _FIRST_PHRASE  # padded, so that a phrase's token is its index
    output: list[str] = []
    output_length = 0
    previous_phrase = ""
    while True:
        next_token = len(known_phrases)
        token = bits.take(next_token.bit_length())
        if token == _END:
            break
        if token in _CHARACTER_BITS:
            phrase = chr(bits.take(_CHARACTER_BITS[token]))
            known_phrases.append(phrase)
        elif token < next_token:
            phrase = known_phrases[token]
        elif token == next_token and previous_phrase:
            # This is the very phrase that is about to be learnt, so it starts as the previous one does.
            phrase = previous_phrase + previous_phrase[0]
        else:
            raise DamagedData
        if previous_phrase:
            known_phrases.append(previous_phrase + phrase[0])
        previous_phrase = phrase
        output.append(phrase)
        output_length += len(phrase)
        if output_length > limits.LINK_BYTES:
            raise RulesetError(TOO_BIG)
    # The characters are UTF-16 units, so an emoji comes in two halves.
    return "".join(output).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _BitReader:
    """The bits of some digits, from which numbers are taken in turn."""

    def __init__(self, digits: str) -> None:
        try:
            self._bits = "".join([_BITS_OF_DIGIT[digit] for digit in digits])
        except KeyError:
            raise DamagedData from None
        self._position = 0

    def take(self, bit_count: int) -> int:
        """Return the number in the next bits, whose lowest bit comes first."""
        start = self._position
        end = start + bit_count
        if end > len(self._bits):
            raise DamagedData
        self._position = end
        return int(self._bits[start:end][::-1], 2)
