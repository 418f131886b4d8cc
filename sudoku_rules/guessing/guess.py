"""Chooses the size and the spelling by reading the first records in each that is likely."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..boards.board import pencil_marks_of
from ..boards.zeros import doubt_about_zeros
from ..doubts import About
from ..errors import BoardError
from ..grid.geometry import has_boxes
from ..grid.spellings import Symbols, usual_spellings
from .measuring import Measure, measures_of, share_spelled_in
from .safety import doubt_about_size, has_a_stray_letter, with_zeros_settled
from .trials import CLASSIC_SIZE, Evidence, Guess, GuessTrial

CLASSIC = Guess(CLASSIC_SIZE, usual_spellings(CLASSIC_SIZE)[0])

# The rectangle of a samurai has this many rows and columns, and its longest rows as many items.
_SAMURAI_SIDE = 21
# Without filler, most of its rows have 18 items, and all its cells are nearly a 19x19.
_SIZES_LIKE_A_SAMURAI = _SAMURAI_SIDE, 18, 19
_MOST_SIZES_TRIED = 6


class Known(NamedTuple):
    """What the user has said of the boards. The rest is guessed."""

    size: int | None = None
    symbols: Symbols | None = None
    blanks: Symbols | None = None


def guess_rules(evidence: Evidence, known: Known) -> Guess | None:
    """Return the size and the spelling that some boards have, or None if nothing speaks for any.

    If none reads them whole, the nearest is returned, so that their faults are reported in its terms. Raise
    BoardError if the choice could turn a faulty board into a pass.
    """
    default = Guess(CLASSIC_SIZE, known.symbols or CLASSIC.symbols)
    tries_default = known.size in (None, CLASSIC_SIZE)
    if tries_default and _is_plain_from_first_record(default, evidence, known):
        return default

    trials = [GuessTrial.of(default, evidence, known.blanks)] if tries_default else []
    if trials and trials[0].fits and not trials[0].faulty_count:
        return _settled(trials[0], evidence, known)

    measures = measures_of(evidence.sample_text())
    for size_trials in _trials_by_size(evidence, known, measures, trials):
        best = max(size_trials, key=lambda trial: trial.sound_count)
        if best.fits and (known.size or not doubt_about_size(best)):
            return _settled(best, evidence, known)
        trials += size_trials

    best_trial = max(trials, key=lambda trial: trial.sound_count, default=None)
    if best_trial is None or not best_trial.sound_count:
        return _nearest(trials, measures)
    if best_trial.fits and (doubt := doubt_about_size(best_trial)):
        raise doubt.refusal()
    return best_trial.guess


def _is_plain_from_first_record(default: Guess, evidence: Evidence, known: Known) -> bool:
    """Return whether the first record is classic, and has the last symbol too often to count from 0."""
    notation = default.notation(known.blanks)
    last_code = len(default.symbols) - 1
    with suppress(BoardError):
        for record in islice(evidence.first_records(notation), 1):
            # A string of candidates is as long as a 27x27.
            has_pencil_marks = pencil_marks_of(record.board(notation)) is not None
            boards = record.sound_boards(notation)
            return has_pencil_marks or any(board.codes.count(last_code) > 1 for board in boards)
    return False


def _trials_by_size(
    evidence: Evidence, known: Known, measures: dict[int, Measure], done: list[GuessTrial]
) -> Iterator[list[GuessTrial]]:
    """Yield the trials of each likely size, one for each likely spelling until one reads every record."""
    done_trials = {trial.guess: trial for trial in done}
    for guesses in _guesses_by_size(known, measures, is_classic_likely=any(trial.fits for trial in done)):
        trials = []
        for guess in guesses:
            trial = done_trials.get(guess) or GuessTrial.of(guess, evidence, known.blanks)
            if known.symbols is None and trial.boards and has_a_stray_letter(trial):
                continue
            trials.append(trial)
            if trial.fits and not trial.faulty_count:
                break
        if trials:
            yield trials


def _guesses_by_size(
    known: Known, measures: dict[int, Measure], is_classic_likely: bool
) -> Iterator[list[Guess]]:
    """Yield the guesses for each likely size, with the likeliest size and spelling first."""

    def guesses(size: int, measure: Measure, *, is_samurai: bool = False) -> list[Guess]:
        spellings = replace(measure, size=size).spellings if known.symbols is None else [known.symbols]
        if is_samurai and known.symbols is None:
            spellings = list(dict.fromkeys([CLASSIC.symbols, *spellings]))  # its filler may be any letter
        return [Guess(size, symbols, is_samurai) for symbols in spellings if len(symbols) == size]

    if known.size or is_classic_likely:
        size = known.size or CLASSIC_SIZE
        yield guesses(size, measures.get(size, Measure(size)))
        return
    sizes = [
        size for size in measures if has_boxes(size) and (measures[size].spellings or size == _SAMURAI_SIDE)
    ][:_MOST_SIZES_TRIED]
    for size in sizes:
        # A samurai with filler in its gaps is as large as a 21x21.
        if size == _SAMURAI_SIDE:
            yield guesses(CLASSIC_SIZE, measures[size], is_samurai=True)
        yield guesses(size, measures[size])
    like_a_samurai = [measures[size] for size in _SIZES_LIKE_A_SAMURAI if size in measures]
    if like_a_samurai and _SAMURAI_SIDE not in sizes:
        yield guesses(CLASSIC_SIZE, like_a_samurai[0], is_samurai=True)


def _settled(trial: GuessTrial, evidence: Evidence, known: Known) -> Guess:
    """Return the guess of a trial that fits, once it is known what its zeros are."""
    if known.symbols is not None:
        return trial.guess
    guess = with_zeros_settled(trial, evidence)
    if guess == trial.guess and (doubt := doubt_about_zeros(trial.notation, trial.boards, About.BOARDS)):
        raise doubt.refusal()
    return guess


def _nearest(trials: list[GuessTrial], measures: dict[int, Measure]) -> Guess | None:
    """Return the guess in whose terms faulty boards are best reported, or None if that is the default."""
    if not measures:
        return None
    likeliest_size = next(iter(measures))
    measure = measures[likeliest_size]
    items = measure.samples[0]
    has_most_symbols = 2 * len(items) > likeliest_size
    if not has_most_symbols:
        return None
    for trial in trials:
        is_likeliest = trial.guess.size == likeliest_size and not trial.guess.is_samurai
        if not is_likeliest or trial.guess == CLASSIC or not (trial.faulty_count or trial.was_stopped):
            continue
        # A board in classic's symbols is a classic one cut short, unless it has another size and its symbols.
        has_few_slips = 1 - share_spelled_in(trial.guess.symbols, items) <= 1 / (2 * trial.guess.size)
        could_be_classic = share_spelled_in(CLASSIC.symbols, items) == 1
        is_of_its_size = measure.is_exact and likeliest_size != CLASSIC_SIZE
        if has_few_slips and (is_of_its_size or not could_be_classic):
            return trial.guess
    return None
