"""What several commands print or write."""

import sys
from argparse import Namespace
from collections.abc import Collection, Sequence

from ..errors import as_lines
from ..files.output import Outputs, require_apart
from ..grid.geometry import Cell
from ..referee import Referee
from ..render.terminal import draw_board

UNWRITTEN_SUFFIXES = ".png", ".jpg", ".jpeg", ".pdf"  # a user may well expect pictures of these kinds

# How a drawing shows a marked cell.
_IN_BRACKETS = r"\[\S+?\]"


def print_board(referee: Referee, codes: bytes, marked: Collection[Cell] = ()) -> None:
    """Print a board with some cells in brackets, which on a terminal are red too."""
    drawing = draw_board(referee.notation, referee.rulebook.walls, codes, marked)
    if not marked or not sys.stdout.isatty():
        print(drawing)
        return
    from rich.console import Console
    from rich.text import Text

    text = Text(drawing)
    text.highlight_regex(_IN_BRACKETS, "bold red")
    Console(soft_wrap=True).print(text)


def print_as_utf_8(text: str) -> None:
    """Print the whole text of a file, such as a rule file, which is UTF-8 whatever the terminal is."""
    sys.stdout.buffer.write(text.encode())


def note_doubts(referee: Referee) -> None:
    """Print the doubts about some rules, for a command that gives no verdict and so accepts them."""
    for line in as_lines(referee.rulebook.doubts):
        print(f"note: {line}", file=sys.stderr)


def require_new_outputs(outputs: Sequence[str], board_paths: Sequence[str], referee: Referee) -> None:
    """Raise an error if an output is a file of boards, or one that the rules were read from."""
    kinds_paths = [function.path for function in referee.functions if function.path]
    require_apart(outputs, [*board_paths, *referee.rulebook.spec.paths, *kinds_paths])


def write_output(
    options: Namespace, board_paths: Sequence[str], referee: Referee, drafts: Outputs, text: str
) -> None:
    """Write some text as UTF-8 to the file of -o, where `-` is standard output."""
    if options.output == "-":
        print_as_utf_8(text)
        return
    require_new_outputs([options.output], board_paths, referee)
    drafts.open(options.output).write(text.encode())
    drafts.close()
