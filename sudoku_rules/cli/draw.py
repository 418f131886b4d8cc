"""Draw the rules, and a board with its conflicts, as SVG; or a sheet of puzzles to print, as HTML."""

from argparse import ArgumentParser, Namespace
from itertools import count, islice

from ..boards.board import Board, codes_of
from ..deadline import Deadline
from ..doubts import Purpose
from ..engine.python import filled_in
from ..errors import BoardError
from ..files.output import writing
from ..grid.geometry import Shape
from ..referee import Referee
from ..ruleset import Ruleset
from .helping import Help
from .inputs import Input, boards_of, load_rules, one_board, open_one_file
from .options import add_reading, add_rules_column, add_timeout, positive
from .output import UNWRITTEN_SUFFIXES, note_doubts, write_output

_SHEET_SUFFIXES = ".html", ".htm"

# By the longest side that they may have, how many puzzles fit on a page with room to write in their cells.
_PER_PAGE_UP_TO_SIDE = {9: 6, 12: 2}

HELP = Help(
    examples=("draw -r puzzle.yaml -o puzzle.svg", "draw puzzles.csv -o sheet.html --answers"),
    passed="the picture was made, whether or not the board is valid",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="one board, or a sheet's puzzles; without any, the givens"
    )
    add_reading(parser)
    add_rules_column(parser)
    parser.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="a name that ends in .html makes a sheet"
    )
    parser.add_argument(
        "--per-page", metavar="N", type=positive(int), help="on a sheet (default: 6, or fewer if large)"
    )
    parser.add_argument("--answers", action="store_true", help="add pages with the solutions")
    add_timeout(parser, "for each answer")


def run(options: Namespace) -> int:
    referee = load_rules(options, Purpose.AS_WRITTEN)
    name = options.output.lower()
    if name.endswith(UNWRITTEN_SUFFIXES):
        options.parser.error(
            "draw writes SVG only, or a sheet as HTML; give a name that ends in .svg or .html"
        )
    is_sheet = name.endswith(_SHEET_SUFFIXES)
    if not is_sheet and (options.per_page or options.answers):
        options.parser.error("--per-page and --answers are for a sheet; give -o a name that ends in .html")
    if not is_sheet and len(options.files) > 1:
        options.parser.error("several files make a sheet; give -o a name that ends in .html")
    files = [open_one_file(path, options, referee, puzzles_only=is_sheet) for path in options.files]
    if files:
        referee = files[0][0].referee
    text = _sheet(options, referee, files) if is_sheet else _picture(referee, files[0] if files else [])
    note_doubts(referee)
    with writing() as drafts:
        write_output(options, options.files, referee, drafts, text)
    return 0


def _picture(referee: Referee, inputs: list[Input]) -> str:
    """Return an SVG of the board in the command's file, or else of the givens."""
    board = one_board(inputs, "draw") if inputs else None
    return Ruleset(referee).to_svg(board)


def _sheet(options: Namespace, referee: Referee, files: list[list[Input]]) -> str:
    """Return the HTML of pages with the puzzles in the command's files, or else with the givens."""
    from ..render.sheet import Figure, Series, sheet

    boards_by_file = [(inputs[0].referee, list(boards_of(inputs, "draw"))) for inputs in files]
    ordinals = count(1)
    all_series = []
    for files_referee, boards in boards_by_file or [(referee, [referee.start])]:
        figures = []
        for board, ordinal in zip(boards, ordinals, strict=False):
            puzzle = board.puzzle or board
            its_referee = files_referee.for_board(board)
            name = str(ordinal if puzzle.id is None else puzzle.id)
            answer = _only_solution(its_referee, puzzle, options.timeout) if options.answers else None
            with_givens = filled_in(codes_of(puzzle), its_referee.model.start)
            figures.append(Figure(its_referee.rulebook, its_referee.notation, name, with_givens, answer))
        per_page = options.per_page or _usual_per_page(figures[0].notation.geometry.shape)
        all_series.append(Series(figures, per_page))
    return sheet(all_series)


def _only_solution(referee: Referee, puzzle: Board, timeout: float) -> bytes:
    """Return a puzzle's solution. Raise BoardError if it has none, or several."""
    problem = referee.problem(puzzle)
    first_two = list(islice(problem.solutions(Deadline(timeout)), 2))
    if len(first_two) == 1:
        return first_two[0]
    place = f"{puzzle.source}:{puzzle.line}: " if puzzle.source else ""
    fault = "several solutions" if first_two else "no solution"
    raise BoardError(f"{place}the puzzle has {fault}, so no answer")


def _usual_per_page(shape: Shape) -> int:
    """Return how many puzzles of that shape go on a page, unless --per-page says otherwise."""
    for longest_side, per_page in _PER_PAGE_UP_TO_SIDE.items():
        if max(shape) <= longest_side:
            return per_page
    return 1
