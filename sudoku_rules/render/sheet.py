"""A page of puzzles to print, as one HTML file that needs nothing else."""

from collections.abc import Iterator, Sequence
from html import escape
from math import isqrt

from ..boards.notation import Notation
from ..errors import printable
from ..rulefile.rulebook import Rulebook
from .description import rules_in_words
from .svg import finish, paint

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


def sheet(
    rulebook: Rulebook,
    notation: Notation,
    puzzles: Sequence[tuple[str, bytes]],
    answers: Sequence[bytes],
    per_page: int,
) -> str:
    """Each puzzle comes with its name. The answers, if there are any, start on a page of their own."""

    def text(words: str) -> str:
        return escape(printable(words))

    def pages(heading: str, about: Sequence[str], boards: Sequence[bytes], count: int) -> Iterator[str]:
        columns = isqrt(count)
        grid = f"repeat({-(-count // columns)}, minmax(0, 1fr)) / repeat({columns}, minmax(0, 1fr))"
        for first in range(0, len(boards), count):
            yield f"<section><h1>{text(heading)}</h1>"
            yield from (f"<p>{text(line)}</p>" for line in about)
            yield f'<main style="grid-template: {grid}">'
            for (name, clues), codes in zip(puzzles[first : first + count], boards[first:], strict=False):
                painter, legend = paint(rulebook, notation, codes, (), clues)
                # The rules stand above, so only colours need naming here.
                picture = finish(
                    painter, rulebook, {line: colour for line, colour in legend.items() if colour}, False
                )
                yield f"<figure><figcaption>{text(name)}</figcaption>{picture}</figure>"
            yield "</main></section>"

    title, author = rulebook.spec.get("name") or "Puzzles", rulebook.spec.get("author")
    about = [*([f"by {author}"] if author else []), *rules_in_words(rulebook)]
    return "\n".join(
        [
            f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{text(title)}</title>\n<style>{_STYLE}</style>',
            *pages(title, about, [codes for _, codes in puzzles], min(per_page, len(puzzles))),
            *pages(f"{title}: answers", (), answers, min(2 * per_page, len(puzzles))),
            "",
        ]
    )
