"""Draw the rules, and a board with its conflicts, as SVG; or a sheet of puzzles to print, as HTML."""

from argparse import ArgumentParser, Namespace
from itertools import islice

from ..boards.board import Board, codes_of
from ..deadline import Deadline
from ..doubts import Purpose
from ..engine.python import filled_in
from ..errors import BoardError
from ..files.output import writing
from ..referee import Referee
from ..ruleset import Ruleset
from .options import add_reading, add_timeout, board_file, load_rules, one_board, positive
from .output import note_doubts, write_output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="one board, or a sheet's puzzles; without it, the givens"
    )
    add_reading(parser)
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
    if name.endswith((".png", ".jpg", ".jpeg", ".pdf")):
        options.parser.error(
            "draw writes SVG only, or a sheet as HTML; give a name that ends in .svg or .html"
        )
    is_sheet = name.endswith((".html", ".htm"))
    if not is_sheet and (options.per_page or options.answers):
        options.parser.error("--per-page and --answers are for a sheet; give -o a name that ends in .html")
    text = _sheet(options, referee) if is_sheet else _picture(options, referee)
    note_doubts(referee)
    with writing() as drafts:
        write_output(options, referee, drafts, text)
    return 0


def _picture(options: Namespace, referee: Referee) -> str:
    board = one_board(options, referee, "draw") if options.file else None
    return Ruleset(referee).to_svg(board)


def _sheet(options: Namespace, referee: Referee) -> str:
    from ..render.sheet import sheet

    boards = [referee.start]
    if options.file:
        boards = list(board_file(options.file, referee, options, puzzles_only=True).boards())
    named_puzzles = []
    answers = []
    for number, board in enumerate(boards, 1):
        puzzle = board.puzzle or board
        name = str(number if puzzle.id is None else puzzle.id)
        named_puzzles.append((name, filled_in(codes_of(puzzle), referee.model.start)))
        if options.answers:
            answers.append(_only_solution(referee, puzzle, options.timeout))
    per_page = options.per_page or _usual_per_page(max(referee.model.geometry.shape))
    return sheet(referee.rulebook, referee.notation, named_puzzles, answers, per_page)


def _only_solution(referee: Referee, puzzle: Board, timeout: float) -> bytes:
    problem = referee.problem(puzzle)
    solutions = list(islice(problem.solutions(Deadline(timeout)), 2))
    if len(solutions) != 1:
        place = f"{puzzle.source}:{puzzle.line}: " if puzzle.source else ""
        fault = "several solutions" if solutions else "no solution"
        raise BoardError(f"{place}the puzzle has {fault}, so no answer")
    return solutions[0]


def _usual_per_page(side: int) -> int:
    """Return how many puzzles of that side fit on a page with room to write in their cells."""
    if side <= 9:
        return 6
    return 2 if side <= 12 else 1
