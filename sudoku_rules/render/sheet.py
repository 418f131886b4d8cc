"""A page of puzzles to print, as one HTML file that needs nothing else."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..boards.notation import Notation
from ..rulefile.rulebook import Rulebook
from .canvas import as_markup
from .captions import Legend, finish
from .description import rules_in_words
from .svg import paint

# Nobody writes in an answer, so this many take the room of one puzzle.
_ANSWERS_PER_PUZZLE = 2

# The height fits both A4 and US Letter.
_STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.35 Helvetica, Arial, sans-serif; color: #1b1b1f; max-width: 182mm; margin: auto }
section { height: 248mm; display: flex; flex-direction: column; break-after: page; margin-bottom: 12mm }
section:last-child { break-after: auto; margin: 0 }
h1 { font-size: 17pt; margin: 0 0 1mm }
p { margin: 0 0 1mm }
main { flex: 1; min-height: 0; display: grid; gap: 4mm 6mm; margin-top: 3mm }
figure { margin: 0; min-height: 0; min-width: 0; display: flex; flex-direction: column }
figcaption { font-weight: bold; text-align: center }
svg { flex: 1; min-height: 0; width: 100%; height: 100% }
@media print { section { margin: 0 } }
"""


class Figure(NamedTuple):
    """One puzzle of a sheet, with its own rules."""

    rulebook: Rulebook
    notation: Notation
    name: str
    givens: bytes
    answer: bytes | None


class Series(NamedTuple):
    """Some puzzles that share their pages, under one heading."""

    puzzles: Sequence[Figure]
    per_page: int

    def title(self) -> str:
        """Return the name of its rules."""
        return self.puzzles[0].rulebook.spec.get("name") or "Puzzles"


def sheet(all_series: Sequence[Series]) -> str:
    """Return the HTML for some puzzles. Each series starts on a new page, and any answers come last."""
    title = ", ".join(dict.fromkeys(series.title() for series in all_series))
    lines = [
        "<!DOCTYPE html>",
        '<meta charset="utf-8">',
        f"<title>{as_markup(title)}</title>",
        f"<style>{_STYLE}</style>",
    ]
    for series in all_series:
        lines += _puzzle_pages(series)
    for series in all_series:
        lines += _answer_pages(series)
    return "\n".join(lines) + "\n"


def _puzzle_pages(series: Series) -> Iterator[str]:
    puzzles = series.puzzles
    paragraphs = list(dict.fromkeys(line for puzzle in puzzles for line in rules_in_words(puzzle.rulebook)))
    if author := puzzles[0].rulebook.spec.get("author"):
        paragraphs.insert(0, f"by {author}")
    figures = [_figure(puzzle, puzzle.givens) for puzzle in puzzles]
    # A few puzzles are drawn larger, so as to fill their page.
    return _pages(series.title(), paragraphs, figures, per_page=min(series.per_page, len(puzzles)))


def _answer_pages(series: Series) -> Iterator[str]:
    figures = [_figure(puzzle, puzzle.answer) for puzzle in series.puzzles if puzzle.answer]
    per_page = min(_ANSWERS_PER_PUZZLE * series.per_page, len(series.puzzles))
    return _pages(f"{series.title()}: answers", paragraphs=(), figures=figures, per_page=per_page)


def _figure(puzzle: Figure, codes: bytes) -> str:
    """Return the HTML for one board, under its name."""
    rulebook = puzzle.rulebook
    painter, legend = paint(rulebook, puzzle.notation, codes, puzzle.givens)
    # The rules stand above, so only colours need naming here.
    colours: Legend = {caption: colour for caption, colour in legend.items() if colour}
    picture = finish(painter, rulebook, colours, has_title=False)
    return f"<figure><figcaption>{as_markup(puzzle.name)}</figcaption>{picture}</figure>"


def _pages(heading: str, paragraphs: Sequence[str], figures: Sequence[str], per_page: int) -> Iterator[str]:
    """Yield the lines of as many pages as the figures need. Each page has the heading and the paragraphs."""
    column_count = math.isqrt(per_page)
    row_count = math.ceil(per_page / column_count)
    template = f"repeat({row_count}, minmax(0, 1fr)) / repeat({column_count}, minmax(0, 1fr))"
    for first in range(0, len(figures), per_page):
        yield f"<section><h1>{as_markup(heading)}</h1>"
        for paragraph in paragraphs:
            yield f"<p>{as_markup(paragraph)}</p>"
        yield f'<main style="grid-template: {template}">'
        yield from figures[first : first + per_page]
        yield "</main></section>"
