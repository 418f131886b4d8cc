"""Writes the title above a picture, and the legend below it. Lengths are in cells."""

import textwrap
from collections.abc import Sequence

from ..lowering.looks import INK
from ..rulefile.rulebook import Rulebook
from .canvas import Depth
from .painter import Painter
from .prose import Legend, title_of

# A board may break hundreds of rules, and a caption may be any length, but the picture must stay readable.
_MOST_CAPTIONS = 60
_MOST_CAPTION_LINES = 24
_MOST_TITLE_LINES = 2


def finish(painter: Painter, rulebook: Rulebook, legends: Sequence[Legend], has_title: bool = True) -> str:
    """Add some legends and the title to a picture, and return it as SVG."""
    for legend in legends:
        _draw_legend(painter, legend)
    if has_title:
        _draw_title(painter, rulebook)
    return painter.to_svg(title_of(rulebook))


def _draw_title(painter: Painter, rulebook: Rulebook) -> None:
    parts = []
    if name := title_of(rulebook):
        parts.append(name)
    if author := rulebook.spec.get("author"):
        parts.append(f"by {author}")
    line_length = _line_length(painter, characters_per_cell=4, least=30)
    lines = textwrap.wrap(" ".join(parts), line_length, max_lines=_MOST_TITLE_LINES, placeholder=" …")
    # Each line raises the top of the picture, so the last is written first.
    for line in reversed(lines):
        painter.text(Depth.MARKS, (0, painter.top - 0.32), line, size=0.4, is_centred=False)


def _draw_legend(painter: Painter, legend: Legend) -> None:
    """Write each caption after a swatch of its colour, or else a bullet."""
    captions = list(legend.items())[:_MOST_CAPTIONS]
    if len(legend) > _MOST_CAPTIONS:
        captions.append((f"and {len(legend) - _MOST_CAPTIONS:,} more", None))
    line_length = _line_length(painter, characters_per_cell=6, least=52)
    line_height = 0.36
    swatch_x = 0.15
    text_x = 0.42
    y = painter.bottom + 0.45
    for caption, colour in captions:
        if colour and colour != INK:
            painter.box(Depth.MARKS, (swatch_x, y), across=0.3, down=0.16, fill=colour)
        else:
            painter.circle(Depth.MARKS, (swatch_x, y), radius=0.04, fill=INK)
        for line in textwrap.wrap(caption, line_length, max_lines=_MOST_CAPTION_LINES, placeholder=" …"):
            painter.text(Depth.MARKS, (text_x, y), line, size=0.26, is_centred=False)
            y += line_height


def _line_length(painter: Painter, characters_per_cell: int, least: int) -> int:
    """Return how many characters fit across the board. Text may be wider than a small one."""
    _, column_count = painter.geometry.shape
    return max(least, characters_per_cell * column_count)
