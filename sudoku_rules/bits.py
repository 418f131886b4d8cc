"""Sets as the bits of a number."""

from collections.abc import Iterable, Iterator


def codes_in(mask: int) -> list[int]:
    return [code for code in range(mask.bit_length()) if mask >> code & 1]


def members(bits: int) -> Iterator[int]:
    """As `codes_in`, for a long set with few members, such as one of cells."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def as_bits(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def is_open(mask: int) -> bool:
    return bool(mask & (mask - 1))
