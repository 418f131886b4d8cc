"""A page of puzzles to print, as one HTML file that needs nothing else."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..boards.notation import Notation
from ..rulefile.rulebook import Rulebook
from .canvas import as_markup
from .captions import finish
from .prose import title_of
from .svg import Picture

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
        rulebook = self.puzzles[0].rulebook
        height, width = rulebook.model.geometry.size
        return title_of(rulebook) or f"{height}×{width} puzzles"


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
    pictures = [_picture(puzzle, puzzle.givens) for puzzle in puzzles]
    # A rule that only some of the puzzles have stands below each of those.
    paragraphs = [line for line in pictures[0].rules if all(line in picture.rules for picture in pictures)]
    figures = [
        _figure(puzzle, picture, paragraphs) for puzzle, picture in zip(puzzles, pictures, strict=True)
    ]
    if author := puzzles[0].rulebook.spec.get("author"):
        paragraphs.insert(0, f"by {author}")
    # A few puzzles are drawn larger, so as to fill their page.
    return _pages(series.title(), paragraphs, figures, per_page=min(series.per_page, len(puzzles)))


def _answer_pages(series: Series) -> Iterator[str]:
    figures = []
    for puzzle in series.puzzles:
        if puzzle.answer:
            picture = _picture(puzzle, puzzle.answer)
            figures.append(_figure(puzzle, picture, told_already=picture.rules))
    per_page = min(_ANSWERS_PER_PUZZLE * series.per_page, len(series.puzzles))
    return _pages(f"{series.title()}: answers", paragraphs=(), figures=figures, per_page=per_page)


def _picture(puzzle: Figure, codes: bytes) -> Picture:
    return Picture(puzzle.rulebook, puzzle.notation, codes, puzzle.givens)


def _figure(puzzle: Figure, picture: Picture, told_already: Collection[str]) -> str:
    """Return the HTML for one board, under its name and above the rules that have yet to be told."""
    legend = {line: colour for line, colour in picture.rules.items() if line not in told_already}
    svg = finish(picture.painter, puzzle.rulebook, [legend], has_title=False)
    # In a tall place the board then stays close under its name.
    svg = svg.replace("<svg ", '<svg preserveAspectRatio="xMidYMin" ', 1)
    return f"<figure><figcaption>{as_markup(puzzle.name)}</figcaption>{svg}</figure>"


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
