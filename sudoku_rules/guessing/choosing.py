"""Chooses the size and the spelling by reading the first records in each that is likely."""

from collections.abc import Iterator
from dataclasses import replace

from ..boards.zeros import doubt_about_zeros
from ..doubts import About
from ..grid.geometry import has_boxes
from ..grid.spellings import usual_spellings
from .measuring import Measure, measures_of, share_spelled_in
from .safety import doubt_about_size, has_a_stray_letter, with_zeros_settled
from .trials import CLASSIC, CLASSIC_SIZE, Evidence, Guess, GuessTrial, Known

# The rectangle of a samurai has this many rows and columns, and its longest rows as many items.
_SAMURAI_SIDE = 21
# Without filler, most of its rows have 18 items, and all its cells are nearly a 19x19.
_SIZES_LIKE_A_SAMURAI = _SAMURAI_SIDE, 18, 19
_MOST_SIZES_TRIED = 6


def choose(default: Guess | None, evidence: Evidence, known: Known) -> Guess | None:
    """Return the default if it reads every record, and else the likeliest guess that reads most of them."""
    defaults = [GuessTrial.of(default, evidence, known.blanks)] if default else []
    if defaults and defaults[0].fits and not defaults[0].faulty_count:
        return _settled(defaults[0], evidence, known)

    measures = measures_of(evidence.sample_text())
    passed_over = list(defaults)
    for trials in _trials_by_size(evidence, known, measures, defaults):
        best = max(trials, key=lambda trial: trial.sound_count)
        if best.fits and (known.size or known.are_whole or not doubt_about_size(best)):
            return _settled(best, evidence, known)
        passed_over += trials
    return _best_of_the_rest(passed_over, measures)


def _best_of_the_rest(trials: list[GuessTrial], measures: dict[int, Measure]) -> Guess | None:
    """Return the guess by which to report boards that none fits. Stop if one fits, but is in doubt."""
    best = max(trials, key=lambda trial: trial.sound_count, default=None)
    if best is None or not best.sound_count:
        return _nearest(trials, measures)
    if best.fits and (doubt := doubt_about_size(best)):
        raise doubt.refusal()
    return best.guess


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
        if known.symbols is None and spellings and spellings[0] not in usual_spellings(size):
            # The letters may be those of a key or a title, under which numbers would be read by their values.
            spellings = list(dict.fromkeys([usual_spellings(size)[0], *spellings]))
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
