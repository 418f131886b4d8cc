"""What the first boards of a text show about the text around them: its titles, its notes and its pairs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..boards.cleaning import DATE_OR_TIME
from ..boards.forms import Form
from ..boards.lines import Line
from ..boards.reading import Reading
from ..boards.written import Stretch, Written, encode, written_rows
from ..errors import Misfit
from ..grid.alphabet import BLANK
from .block import Lines
from .deciding import first_stretches
from .text_lines import WORD, Heading, first_word, heading_of, reports_a_failure, text_on

# A line with more words than this beside its board is a sentence, and not an id, a level or a rating.
_MOST_LABELS = 3
# An id, or the start of an entry in a log, has no more words than this.
_MOST_WORDS_OF_A_LEAD = 12

_NUMBER = re.compile("[0-9]{1,18}")
_MARKUP = re.compile(r"</?\w[^<>]*+>")

# The lines of text between two boards, or before the first, or after the last.
Gap = list[str]
_Headings = frozenset[tuple[str, ...]]


def codes_if_sound(lines: Lines, board: Written) -> bytes | None:
    """Return the codes of a board that is written on these lines, or None if it is malformed."""
    result = encode(lines.notation, board)
    return result.codes if isinstance(result, Reading) else None


class Surveyed(NamedTuple):
    """One of the first boards."""

    line_number: int
    heading: Heading
    codes: bytes | None  # None if it is malformed
    is_pair: bool  # its line has a puzzle, and then an answer, the start of one, or a failure
    is_alone: bool  # its line has nothing else
    lead: str  # the outline of what stands before it on its line
    is_in_prose: bool  # its line is a sentence, markup or an entry in a log

    @property
    def is_lone_puzzle(self) -> bool:
        """Whether it has blanks, and no answer on its line."""
        return not self.is_pair and self.codes is not None and BLANK in self.codes


@dataclass
class Survey:
    """The first boards of a text, and the gap above each. One more gap is below the last board."""

    boards: list[Surveyed] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=lambda: [[]])
    line_count: int = 0  # how many were read
    # The words that start a line above every board, and the others that start one below every board.
    words_of_titles: frozenset[str] = frozenset()
    words_of_notes: frozenset[str] = frozenset()

    @classmethod
    def of(cls, head: Lines, form: Form | None) -> "Survey":
        """Return the survey of the first lines of a text whose boards have that form."""
        survey = cls()
        placed_boards: list[tuple[range, Stretch]] = []  # each with the lines of the gap above it
        gap_start = 0
        for start, stretch in first_stretches(head, form):
            if stretch.boards and not stretch.is_in_no_form_of_ours:
                placed_boards.append((range(gap_start, start), stretch))
                survey.gaps.append([])
                gap_start = stretch.end
            elif not stretch.boards and not stretch.is_spacing:
                text = text_on(head, start)
                if text and not reports_a_failure(text):
                    survey.gaps[-1].append(text)
            survey.line_count = stretch.end

        if len(placed_boards) > 1:
            survey.words_of_titles = _first_words_in_every_gap(survey.gaps[:-1])
            survey.words_of_notes = _first_words_in_every_gap(survey.gaps[1:]) - survey.words_of_titles
        survey.boards = [_survey_board(head, *placed, survey.words_of_notes) for placed in placed_boards]
        return survey

    @property
    def lone_puzzles(self) -> list[Surveyed]:
        return [board for board in self.boards if board.is_lone_puzzle]

    def series_of_titles(self) -> dict[str, str]:
        """Return the outline of each title that stands for one board, such as `Grid 3`, and its word."""
        if not self.boards:
            return {}
        gaps_above = self.gaps[:-1]
        word_of_outline: dict[str, str] = {}
        for word in _first_words_in_every_gap(gaps_above):
            titles = [[text for text in gap if first_word(text) == word][-1] for gap in gaps_above]
            if _are_a_series(titles):
                word_of_outline |= dict.fromkeys(map(_outline, titles), word)
        return word_of_outline

    def headed_answers(self) -> Iterator[Surveyed]:
        """Yield each board that answers the puzzle right above it, under another heading."""
        takes_turns = self._takes_turns()
        for above, board in pairwise(self.boards):
            # A remark counts as a heading only if the same two keep taking turns.
            has_a_heading = takes_turns or not board.heading.is_remark
            if has_a_heading and _may_answer(board, above):
                yield board

    def unpaired_answers(self) -> Iterator[Surveyed]:
        """Yield each board whose heading says that it may answer some lone puzzle, wherever that is."""
        puzzles = self.lone_puzzles
        if not puzzles:
            return
        puzzle_serials = {puzzle.heading.serial for puzzle in puzzles if puzzle.heading.serial is not None}
        puzzle_first_words = {puzzle.heading.words[0] for puzzle in puzzles if puzzle.heading.words}
        for board in self.boards:
            heading = board.heading
            if board.is_pair or heading.is_remark:
                continue
            if not heading.words or heading.words[0] in puzzle_first_words:
                continue
            is_below_a_puzzle = board.line_number > puzzles[0].line_number
            is_called_an_answer = heading.says_answer and (is_below_a_puzzle or heading.only_names_a_board)
            has_a_puzzles_number = is_below_a_puzzle and heading.serial in puzzle_serials
            if is_called_an_answer or has_a_puzzles_number:
                yield board

    def _takes_turns(self) -> bool:
        """Return whether every second board is a puzzle under one heading, and the rest share one too."""
        puzzles = self.boards[::2]
        answers = self.boards[1::2]
        if not all(board.is_lone_puzzle for board in puzzles):
            return False
        return len(_words_of_headings(puzzles)) == 1 and len(_words_of_headings(answers)) == 1


def _are_a_series(titles: Sequence[str]) -> bool:
    """Return whether the titles of some boards have rising numbers, or else all call them boards."""
    numbers = [list(map(int, _NUMBER.findall(title))) for title in titles]
    are_rising = len(titles) > 1 and all(earlier < later for earlier, later in pairwise(numbers))
    return are_rising or all(Heading.of(title).mentions_a_board for title in titles)


def _survey_board(head: Lines, gap: range, stretch: Stretch, words_of_notes: frozenset[str]) -> Surveyed:
    """Return what is to be seen of the board that starts below a gap."""
    line = head.line(gap.stop)
    assert line is not None
    is_on_one_line = stretch.is_one_line
    has_two_boards = len(stretch.boards) > 1 and any(
        _has_a_boards_size(head, each) for each in stretch.boards
    )
    codes = codes_if_sound(head, stretch.boards[-1])
    has_no_whole_answer = reports_a_failure(stretch.after) or _starts_an_answer(head, codes, stretch.after)
    return Surveyed(
        line_number=gap.stop + 1,
        heading=heading_of(head, gap, stretch, words_of_notes),
        codes=codes,
        is_pair=has_two_boards or (is_on_one_line and has_no_whole_answer),
        is_alone=is_on_one_line and len(line.raw) == head.notation.cell_count,
        lead=_outline(stretch.before),
        is_in_prose=is_on_one_line and _is_prose(line, stretch.beside),
    )


def _starts_an_answer(head: Lines, puzzle: bytes | None, text: str) -> bool:
    """Return whether the text after a puzzle is over a row of symbols that keep its clues, unlike an id."""
    syntax = head.syntax
    items = "".join(syntax.word.findall(text))
    if puzzle is None or len(items) <= syntax.width or not syntax.all_known(items):
        return False
    codes = map(syntax.alphabet.code, items)
    return all(code != BLANK and clue in (BLANK, code) for clue, code in zip(puzzle, codes, strict=False))


def _outline(text: str) -> str:
    """Return a text with each number as 0, which is what the ids or the times of one series share."""
    return re.sub("[0-9]+", "0", text.strip())


def _has_a_boards_size(head: Lines, board: Written) -> bool:
    return not isinstance(board, Misfit) and sum(map(len, written_rows(board))) in head.syntax.board_sizes


def _is_prose(line: Line, words_beside: Sequence[str]) -> bool:
    """Return whether a board's line is a sentence, an entry in a log, or markup."""
    words = [word for word in words_beside if re.fullmatch(WORD, word.rstrip(".!?"))]
    if len(words) > _MOST_LABELS:
        return True
    if _MARKUP.search(line.raw):
        return True
    was_cleaned = line.text != line.raw  # of a date, perhaps
    return was_cleaned and DATE_OR_TIME.search(line.raw) is not None


def _may_answer(board: Surveyed, above: Surveyed) -> bool:
    """Return whether a board may be the answer to the one above it, by their headings and their blanks."""
    if not above.is_lone_puzzle or board.is_pair or not board.heading.may_answer(above.heading):
        return False
    if above.codes is None or board.codes is None:
        return False
    if BLANK not in board.codes:
        return True
    is_fuller = board.codes.count(BLANK) < above.codes.count(BLANK)
    return is_fuller and board.heading.says_answer


def _words_of_headings(boards: Iterable[Surveyed]) -> _Headings:
    """Return the different headings that some boards have, each as its words."""
    return frozenset(board.heading.words for board in boards)


@dataclass(frozen=True)
class Habits:
    """What stands on the lines of a text's boards, and between them. A heading is kept as its words."""

    has_boards: bool
    has_pairs: bool
    has_lone_puzzles: bool
    boards_are_alone: bool  # on their lines
    is_prose: bool  # most boards lie in sentences, markup or a log
    lead: str  # the outline of what stands before every board on its line, if that is alike
    has_titles: bool  # every board has text above it
    opening_lines: frozenset[str]  # the text above the first board
    usual_words: frozenset[str]  # the first words of the titles and the notes that every board has
    words_of_notes: frozenset[str]  # those of the notes alone
    series_of_titles: Mapping[str, str]  # as `Survey` gives them
    allows_any_text: bool  # every board has text of its own, so no line can be told from a title or a note
    known_headings: _Headings
    puzzle_headings: _Headings
    answer_headings: _Headings  # of the answers that stand right below their puzzles
    unpaired_headings: _Headings  # of what may be answers, and does not

    @classmethod
    def of(cls, survey: Survey) -> "Habits":
        """Return the habits that the first boards of a text show."""
        boards = survey.boards
        is_prose = 2 * sum(board.is_in_prose for board in boards) > len(boards)
        gaps_above = survey.gaps[:-1]
        gaps_below = survey.gaps[1:]
        usual_words = survey.words_of_titles | survey.words_of_notes
        all_have_own_text = any(
            _all_have_unusual_text(gaps, usual_words) for gaps in (gaps_above, gaps_below)
        )
        leads = {board.lead for board in boards}
        answer_headings = _words_of_headings(survey.headed_answers())
        return cls(
            has_boards=bool(boards),
            has_pairs=any(board.is_pair for board in boards),
            has_lone_puzzles=bool(survey.lone_puzzles),
            boards_are_alone=all(board.is_alone for board in boards),
            is_prose=is_prose,
            lead=leads.pop() if len(leads) == 1 else "",
            has_titles=all(gaps_above),
            opening_lines=frozenset(survey.gaps[0]),
            usual_words=usual_words,
            words_of_notes=survey.words_of_notes,
            series_of_titles=survey.series_of_titles(),
            allows_any_text=is_prose or all_have_own_text,
            known_headings=_words_of_headings(boards),
            puzzle_headings=_words_of_headings(survey.lone_puzzles) - answer_headings,
            answer_headings=answer_headings,
            unpaired_headings=_words_of_headings(survey.unpaired_answers()),
        )

    def may_head_an_unpaired_answer(self, heading: Heading) -> bool:
        """Return whether a full board under a heading, with no puzzle right above it, may answer another."""
        if heading.words in self.known_headings:
            return heading.words in self.unpaired_headings
        if not heading.words or heading.is_remark or heading.words[0] in self.usual_words:
            return False
        return self.has_lone_puzzles or heading.says_answer

    def leads_to_a_cut_board(self, line: Line) -> bool:
        """Return whether a line starts as every record does, and then has nothing, or over half a row."""
        syntax = line.syntax
        if not self.lead:
            return False
        for position in range(min(len(line.words), _MOST_WORDS_OF_A_LEAD) + 1):
            if _outline(line.text_before(position)) == self.lead:
                rest = line.words[position:]
                has_half_a_row = 2 * sum(map(syntax.most_items_in, rest)) > syntax.width
                return not rest or (has_half_a_row and syntax.are_items(rest))
        return False

    def series_of(self, text: str) -> str | None:
        """Return the first word of a title, if each of the first boards stands under one like it."""
        return self.series_of_titles.get(_outline(text)) if self.series_of_titles else None

    def is_usual(self, text: str) -> bool:
        """Return whether a line starts as a title or a note does that every one of the first boards has."""
        return first_word(text) in self.usual_words


def _all_have_unusual_text(gaps: Sequence[Gap], usual_words: frozenset[str]) -> bool:
    return not any(usual_words.issuperset(map(first_word, gap)) for gap in gaps)


def _first_words_in_every_gap(gaps: Sequence[Gap]) -> frozenset[str]:
    """Return the words that start some line in each of one or more gaps."""
    first_words_by_gap = [frozenset(map(first_word, gap)) for gap in gaps]
    return frozenset.intersection(*first_words_by_gap)
