"""Decides the rules of a file of boards by its head, and reads its boards with the rules that each brings."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from .boards.board import Board
from .files.board_file import BoardFile
from .guessing.trials import CLASSIC, CLASSIC_SIZE, Guess, Known
from .referee import Referee, guessed_referee
from .rules_choice import RulesChoice, with_clues_of

# The columns that choose a genre when no rules are named. A killer may be a jigsaw too, so that comes first.
_GENRE_OF_COLUMN = {"regions": "jigsaw", "cages": "killer"}


def genre_of(file: BoardFile, known: Known) -> Guess | None:
    """Return the genre that the columns of a file choose, with its size and its spelling, or None."""
    first_clues = file.first_clues(tuple(_GENRE_OF_COLUMN))
    if not first_clues:
        return None
    from .guessing.genres import guess_genre, has_a_map

    maps = {column: first_clues[column] for column in _GENRE_OF_COLUMN if has_a_map(first_clues.get(column))}
    if not maps:
        return None
    genres = tuple(_GENRE_OF_COLUMN[column] for column in maps)
    file.columns = with_clues_of(
        guessed_referee(CLASSIC._replace(genres=genres)), file.columns, adds_entries=True
    )
    return guess_genre(file, known, list(maps.values()))._replace(genres=genres)


def boards_in(
    file: BoardFile, referee: Referee, as_ruleset: Callable[[Referee], Any], *, adds_entries: bool
) -> Iterator[Board]:
    """Yield every board of every part of a file, as `Ruleset.read` does."""
    alphabet = referee.notation.alphabet
    choice = RulesChoice(as_ruleset=as_ruleset, reader=referee)
    for part in file.parts():
        rules_of_part = referee
        blanks = alphabet.blanks if referee.notation.is_stated else None
        known = Known(CLASSIC_SIZE, alphabet.symbols, blanks) if blanks else Known()
        if part.columns.minds_own_rules and (guess := genre_of(part, known)):
            rules_of_part = guessed_referee(guess, blanks, functions=referee.functions)
        part.notation = rules_of_part.notation
        part.columns = with_clues_of(rules_of_part, part.columns, adds_entries=adds_entries)
        yield from part.boards_of_part(partial(choice.board, rules_of_part))
