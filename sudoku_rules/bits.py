"""Sets as the bits of a number."""

from collections.abc import Iterable, Iterator


def codes_in(mask: int) -> list[int]:
    """Return the codes whose bits are set in a mask, lowest first."""
    return [code for code in range(mask.bit_length()) if mask >> code & 1]


def members(bits: int) -> Iterator[int]:
    """Yield the position of each set bit, lowest first. For a long, sparse set it beats `codes_in`."""
    while bits:
        # `bits & -bits` is the lowest set bit alone, and `bits & (bits - 1)` is all the others.
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def as_bits(numbers: Iterable[int]) -> int:
    """Return the number that has a set bit at each of those positions."""
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def is_open(mask: int) -> bool:
    """Return whether a mask has two or more codes, so that its slot is still undecided."""
    return bool(mask & (mask - 1))
