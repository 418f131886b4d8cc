"""Opens the rules and the files of boards that a command's flags name."""

import math
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import cast

from .. import sources
from ..boards.board import Board
from ..deadline import Deadline, loading_within
from ..doubts import Purpose
from ..errors import BoardError, OutOfTime, printable
from ..files.board_file import BoardFile
from ..files.columns import ColumnSettings
from ..grid.geometry import has_boxes
from ..grid.spellings import Symbols
from ..grid.symbols import parse_blanks, parse_symbols
from ..guessing.guess import guess_rules
from ..guessing.trials import CLASSIC_SIZE, Guess, Known
from ..reading import genre_of
from ..referee import Referee, guessed_referee, open_referee
from ..rulefile.python_kinds import Functions
from ..rulefile.resizing import box_shape
from ..rulefile.source import Source
from ..rules_choice import RulesChoice, with_clues_of


def rules_source(options: Namespace) -> str:
    """Return the name, path or link of the rules."""
    return "classic" if options.rules is None else str(options.rules)


def stated_size(options: Namespace) -> str | None:
    """Return the size that --size gives or, if no rules are named, that --boxes or --symbols implies."""
    if options.size is not None or options.rules is not None or _follows_records(options):
        return cast(str | None, options.size)
    if options.boxes is not None:
        return str(math.prod(box_shape(options.boxes)))
    symbols = _known(parse_symbols, options.symbols)
    is_another_size = symbols is not None and len(symbols) != CLASSIC_SIZE and has_boxes(len(symbols))
    return str(len(symbols)) if symbols and is_another_size else None


def _known(parse: Callable[[object], Symbols], written: str | None) -> Symbols | None:
    """Return the symbols or the blanks of a flag. If it is wrong, loading the rules will say so."""
    with suppress(ValueError):
        return None if written is None else parse(written)
    return None


def _follows_records(options: Namespace) -> bool:
    return getattr(options, "rules_column", None) is not None  # not every command has this flag


def given_functions(options: Namespace) -> Functions:
    """Return the kinds in the files of --kinds."""
    if not options.kinds:
        return ()
    from ..rulefile.kinds_file import functions_in_files

    return functions_in_files(options.kinds)


def open_as_written(find_source: Callable[[], Source], options: Namespace) -> Referee:
    """Return the referee of some rules, for a command that gives no verdict and so accepts doubts."""
    return open_referee(find_source, Purpose.AS_WRITTEN, functions=given_functions(options))


def load_rules(options: Namespace, purpose: Purpose = Purpose.ANY) -> Referee:
    """Return the referee for the rules of -r. Whatever the purpose, --as-written overrides it."""
    if options.as_written:
        purpose = Purpose.AS_WRITTEN
    if _follows_records(options) and (options.size or options.boxes):
        options.parser.error("--size and --boxes change the rules of -r, and not those of --rules-column")
    source = rules_source(options)
    referee = open_referee(
        lambda: sources.locate(source),
        purpose,
        options.symbols,
        options.blanks,
        stated_size(options),
        options.boxes,
        given_functions(options),
    )
    if referee.rulebook.spec.is_imported("description"):
        note = "note: rules that the puzzle has only as prose are not checked; `show` prints them"
        print(note, file=sys.stderr)
    return referee


def load_rules_within(options: Namespace, deadline: Deadline) -> Referee:
    """Load the rules, or raise OutOfTime, with a message that says so, if that passes the deadline."""
    try:
        with loading_within(deadline):
            return load_rules(options)
    except OutOfTime:
        cause = f"loading the rules timed out after {deadline.timeout:g} s, so no answer is known"
        raise OutOfTime(cause) from None


def load_rules_or_report_timeout(options: Namespace, deadline: Deadline) -> Referee | None:
    """Load the rules for a command that takes a time-out for a failure. On one, say so and return None."""
    try:
        return load_rules_within(options, deadline)
    except OutOfTime as error:
        print(error, file=sys.stderr)
        return None


def rules_choice(options: Namespace, purpose: Purpose = Purpose.ANY) -> RulesChoice:
    """Return the way to find each record's rules, which --rules-column decides."""
    if options.as_written:
        purpose = Purpose.AS_WRITTEN
    has_fixed_size = stated_size(options) is not None
    return RulesChoice(
        _follows_records(options),
        options.symbols,
        options.blanks,
        purpose,
        has_fixed_size,
        given_functions(options),
    )


@dataclass
class Input:
    """A file of boards, or one sheet of a workbook, with the rules by which it is read and judged."""

    file: BoardFile
    referee: Referee  # that of the flags alone, until `decide_rules`
    options: Namespace
    puzzles_per_piece: int | None = None  # for slow work, which is shared out in small pieces
    guess: Guess | None = None  # if its head has chosen other rules than the flags alone would

    def decide_rules(self) -> None:
        """Let the head of the file choose its rules. A pipe may stay empty until those before it are read."""
        if self.file.path == "-" and sys.stdin and sys.stdin.isatty():
            print("Paste the boards, then press Ctrl-D.", file=sys.stderr)
        self.guess = _guess(self.file, self.referee, self.options)
        if self.guess:
            functions = self.referee.functions
            self.referee = guessed_referee(self.guess, self.options.blanks, self.options.boxes, functions)
            self.file.notation = self.referee.notation
        adds_entries = not self.options.as_written
        self.file.columns = with_clues_of(self.referee, self.file.columns, adds_entries=adds_entries)
        if self.puzzles_per_piece:
            self.file.block_bytes = self.puzzles_per_piece * self.file.notation.cell_count


def open_inputs(
    paths: Iterable[str],
    referee: Referee,
    options: Namespace,
    *,
    puzzles_only: bool = False,
    keeps_records: bool = False,
) -> list[Input]:
    """Return the files at some paths, to be read as the flags say. Their rules have yet to be decided."""
    inputs = []
    for path in paths:
        whole_file = BoardFile(
            path,
            referee.notation,
            _columns(options, puzzles_only),
            options.encoding,
            sheet=options.sheet,
            has_headings=options.headings,
            keeps_records=keeps_records,
        )
        inputs += [Input(file, referee, options) for file in whole_file.parts()]
    return inputs


def open_one_file(path: str, options: Namespace, referee: Referee, *, puzzles_only: bool) -> list[Input]:
    """Return the sheets of one file, with their rules. Any guess is noted on standard error."""
    inputs = open_inputs([path], referee, options, puzzles_only=puzzles_only)
    for each in inputs:
        each.file.columns = each.file.columns._replace(may_lack_boards=True)
        each.decide_rules()
    if inputs[0].guess:
        print(printable(f"note: {inputs[0].file.name}: read as {inputs[0].guess}"), file=sys.stderr)
    return inputs


def _guess(file: BoardFile, referee: Referee, options: Namespace) -> Guess | None:
    """Return the rules that the head of a file chooses, or None if they are those of the flags alone."""
    height, width = referee.notation.geometry.shape
    if options.rules is not None or _follows_records(options) or height != width:
        return None
    known = Known(
        size=None if stated_size(options) is None else height,
        symbols=_known(parse_symbols, options.symbols),
        blanks=_known(parse_blanks, options.blanks),
    )
    file.hold()
    try:
        genre = genre_of(file, known) if file.columns.minds_own_rules else None
        guess = genre or guess_rules(file, known)
    except BoardError as error:
        raise BoardError(f"{printable(file.name)}: {error}") from None
    return None if guess == Guess(height, referee.notation.alphabet.symbols) else guess


def _columns(options: Namespace, puzzles_only: bool) -> ColumnSettings:
    has_chosen_rules = options.rules is not None or options.as_written
    return ColumnSettings(
        answer=options.column,
        puzzle=options.puzzle_column,
        puzzles_only=puzzles_only,
        # Not every command has these three flags.
        id=getattr(options, "id_column", None),
        rules=getattr(options, "rules_column", None),
        extracts=getattr(options, "extract", False),
        minds_own_rules=not has_chosen_rules,
        may_lack_boards=puzzles_only,
    )


def puzzle_inputs(referee: Referee, options: Namespace, puzzles_per_piece: int) -> list[Input]:
    """Return the command's files of puzzles, in pieces small enough for slow work to be shared out."""
    inputs = open_inputs(options.files, referee, options, puzzles_only=True)
    return [replace(each, puzzles_per_piece=puzzles_per_piece) for each in inputs]


def boards_of(inputs: list[Input], command: str) -> Iterator[Board]:
    """Yield the boards of the sheets of one file, which must all have the same rules."""
    for each in inputs:
        if each.guess != inputs[0].guess:
            raise BoardError(f"{printable(each.file.name)}: {command} takes boards of one size and spelling")
        yield from each.file.boards_of_part(partial(rules_choice(each.options).board, each.referee))


def one_board(inputs: list[Input], command: str) -> Board:
    """Return the board of the command's file, which must have no other."""
    first_two = list(islice(boards_of(inputs, command), 2))
    if len(first_two) > 1:
        raise BoardError(f"{printable(inputs[0].file.path)}: {command} takes one board, but there are more")
    return first_two[0]
