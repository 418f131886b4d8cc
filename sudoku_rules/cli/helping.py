"""The end of each command's `--help`."""

import textwrap
from typing import NamedTuple

PROGRAM = "sudoku-rules"
_WIDTH = 78  # as argparse has it in a terminal of 80 columns
_CANNOT_RUN = "the command could not do its job; the message says why"


class Help(NamedTuple):
    """Some ways to run a command, and what its exit codes mean."""

    examples: tuple[str, ...]  # each without the name of the program
    passed: str
    failed: str | None = None  # None if it never exits with 1

    def __str__(self) -> str:
        meanings = {0: self.passed, 1: self.failed, 2: _CANNOT_RUN}
        lines = ["examples:"]
        lines += [f"  {PROGRAM} {example}" for example in self.examples]
        lines += ["", "exit codes:"]
        for code, meaning in meanings.items():
            if meaning:
                lines += textwrap.wrap(
                    meaning, _WIDTH, initial_indent=f"  {code}  ", subsequent_indent="     "
                )
        return "\n".join(lines)
