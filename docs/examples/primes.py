"""A rule in Python. Run this file, or give it to a command with --kinds."""

from math import isqrt

import sudoku_rules as sr


@sr.rule(draw="line", colour="gold")
def prime(v: tuple[int, ...], at_least: int = 2) -> bool:
    """The line reads as a prime number."""
    number = int("".join(map(str, v)))
    return number >= at_least and all(number % divisor for divisor in range(2, isqrt(number) + 1))


PUZZLE = """
extends: 6x6
constraints:
  - prime: r1c1:r1c3
  - prime: r3c2 r4c3 r5c4 r6c5
  - prime: {cells: r6c1:r4c1, at_least: 600}
"""

if __name__ == "__main__":
    rules = sr.loads(PUZZLE, kinds=[prime])
    print(rules.validate("123" + "." * 33))

    puzzle = rules.generate(seed=1)
    print(puzzle, rules.hint(puzzle), rules.solve(puzzle), sep="\n\n")
