"""How each kind is drawn, in the look that solvers know. A kind that is not here gets a plain marking."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from ..geometry import Cell, Geometry, Group
from ..report import Rule
from .canvas import GREY, INK, PAPER, Canvas, Layer, Point, centre, middle, outline, toward

PALE = "#d3d3d9"
# Setters do not agree on these colours, so the legend names them.
LINE_COLOURS = {
    "whisper": "#7ddc85",
    "renban": "#ee9af0",
    "nabner": "#e3c657",
    "palindrome": "#b4b4bd",
    "region_sum": "#7cc4f8",
    "entropic": "#ffc199",
    "modular": "#62d0c5",
    "zipper": "#c0adf5",
    "slow_thermo": "#e6d3c0",
}
SHADES = {"column_index": "#fbdcdc", "row_index": "#dcf3dc"}


class Painter(Canvas):
    def __init__(self, geometry: Geometry, respell: Callable[[str], str]) -> None:
        super().__init__(geometry.shape[1], geometry.shape[0])
        self.geometry = geometry
        self.respell = respell
        self._taken: Counter[object] = Counter()

    def turn_at(self, place: object) -> int:
        """How many marks are at that place already, so that the next can step aside."""
        self._taken[place] += 1
        return self._taken[place] - 1

    def line(self, cells: Sequence[Cell], colour: str, width: float = 0.22) -> None:
        self.path(Layer.LINES, [list(map(centre, cells))], colour, width)

    def shade(self, cells: Group, colour: str) -> None:
        for cell in cells:
            self.box(Layer.SHADING, centre(cell), 1, 1, colour)

    def cage(self, cells: Group, label: str, colour: str = INK, dashes: str | None = "3 3.5") -> None:
        depth = min(max(self.turn_at(("cage", cell)) for cell in cells), 3)
        self.path(Layer.MARKS, outline(cells, 0.08 + 0.06 * depth), colour, 0.022 if dashes else 0.04, dashes)
        if label:
            self.label(min(cells), label, colour)

    def label(self, cell: Cell, words: str, colour: str = INK) -> None:
        """In a cell's top left corner."""
        at = cell.column + 0.07, cell.row + 0.17 + 0.24 * (self.turn_at(("label", cell)) % 4)
        self.box(Layer.MARKS, (at[0] + 0.07 * len(words), at[1]), 0.14 * len(words) + 0.04, 0.23, PAPER)
        self.text(Layer.MARKS, at, words, 0.24, colour, is_centred=False)

    def arrowhead(self, layer: Layer, start: Point, tip: Point, colour: str, size: float) -> None:
        barbs = [toward(tip, start, size, 0.6), tip, toward(tip, start, size, -0.6)]
        self.path(layer, [barbs], colour, size / 5)

    def edge(self, cells: Group) -> Point:
        """The place for a mark between two cells. Cells that do not touch are joined by a thread."""
        if math.dist(*cells) > 1:
            self.line(cells, GREY, 0.03)
        at = middle(cells)
        return toward(at, centre(cells[0]), 0.28 * (self.turn_at(at) % 2), math.pi / 2)


Look = Callable[[Painter, Rule], None]


def plain(painter: Painter, cells: Group, colour: str, label: str = "") -> None:
    """A line if the cells run along one, and otherwise an outline."""
    if len(cells) > 1 and all(0 < math.dist(a, b) < 1.5 for a, b in pairwise(cells)):
        painter.line(cells, colour, 0.1)
        painter.circle(Layer.LINES, centre(cells[0]), 0.14, colour)
    else:
        painter.cage(cells, "", colour, None)
    if label:
        painter.label(cells[0], label)


def _coloured_line(painter: Painter, rule: Rule) -> None:
    painter.line(rule.cells, LINE_COLOURS[rule.kind])


def _thermo(painter: Painter, rule: Rule) -> None:
    colour = LINE_COLOURS.get(rule.kind, PALE)
    painter.line(rule.cells, colour, 0.28)
    painter.circle(Layer.LINES, centre(rule.cells[0]), 0.39, colour)


def _with_round_ends(painter: Painter, rule: Rule, colour: str, width: float) -> None:
    painter.line(rule.cells, colour, width)
    for end in (rule.cells[0], rule.cells[-1]):
        painter.circle(Layer.GRID, centre(end), 0.39, PAPER, colour)


def _lockout(painter: Painter, rule: Rule) -> None:
    painter.line(rule.cells, "#a9bdf0", 0.1)
    for x, y in map(centre, (rule.cells[0], rule.cells[-1])):
        corners = [(x, y - 0.44), (x + 0.44, y), (x, y + 0.44), (x - 0.44, y), (x, y - 0.44)]
        painter.path(Layer.GRID, [corners], "#5f7fd6", 0.04, fill="#eef2ff")


def _arrow(painter: Painter, rule: Rule) -> None:
    circle = rule.params["circle"]
    shaft = list(map(centre, rule.cells[len(circle) :]))
    start = min(map(centre, circle), key=partial(math.dist, shaft[0]))
    points = [toward(start, shaft[0], 0.39), *shaft]
    points[-1] = toward(points[-1], points[-2], 0.1)
    painter.path(Layer.GRID, [points], GREY, 0.05)
    painter.arrowhead(Layer.GRID, points[-2], points[-1], GREY, 0.25)
    for colour, width in ((GREY, 0.82), (PAPER, 0.73)):
        painter.path(Layer.GRID, [list(map(centre, circle))], colour, width)


def _dot(painter: Painter, rule: Rule, usual: int, fill: str, ink: str) -> None:
    at, value = painter.edge(rule.cells), rule.params["value"]
    painter.circle(Layer.MARKS, at, 0.11 if value == usual else 0.16, fill, INK)
    if value != usual:
        painter.text(Layer.MARKS, at, str(value), 0.22, ink)


def _xv(painter: Painter, rule: Rule) -> None:
    at, total = painter.edge(rule.cells), rule.params["sum"]
    painter.circle(Layer.MARKS, at, 0.17, PAPER)
    painter.text(Layer.MARKS, at, {5: "V", 10: "X", 15: "XV"}.get(total, str(total)), 0.32)


def _greater(painter: Painter, rule: Rule) -> None:
    at, (larger, smaller) = painter.edge(rule.cells), map(centre, rule.cells)
    painter.circle(Layer.MARKS, at, 0.16, PAPER)
    painter.arrowhead(Layer.MARKS, larger, toward(at, smaller, 0.1), INK, 0.24)


def _extreme(painter: Painter, rule: Rule, tip: float) -> None:
    painter.shade(rule.cells, "#e2e2e7")
    inside = set(rule.cells)
    for cell in rule.cells:
        for other in painter.geometry.neighbours(cell):
            if other not in inside:
                ray = partial(toward, centre(cell), centre(other))
                painter.arrowhead(Layer.MARKS, ray(0.76 - tip), ray(tip), INK, 0.13)


def _parity(painter: Painter, rule: Rule) -> None:
    for at in map(centre, rule.cells):
        if rule.kind == "odd":
            painter.circle(Layer.LINES, at, 0.38, PALE)
        else:
            painter.box(Layer.LINES, at, 0.72, 0.72, PALE)


def _allowed(painter: Painter, rule: Rule) -> None:
    symbols = list(map(painter.respell, rule.params["symbols"]))
    words = ("" if max(map(len, symbols)) == 1 else " ").join(symbols)
    for x, y in map(centre, rule.cells):
        painter.text(Layer.MARKS, (x, y + 0.36), words, min(0.2, 1.5 / len(words)), "#55555e")


def _quadruple(painter: Painter, rule: Rule) -> None:
    symbols = list(map(painter.respell, rule.params["symbols"]))
    x, y = middle(rule.cells)
    if (
        len(symbols) > 4
        or any(math.dist((x, y), centre(cell)) > 0.75 for cell in rule.cells)
        or len(rule.cells) < 2
    ):
        painter.cage(rule.cells, "has " + " ".join(symbols), "#55555e", None)
        return
    painter.circle(Layer.MARKS, (x, y), 0.29, PAPER, INK)
    rows = [" ".join(symbols[at : at + 2]) for at in range(0, len(symbols), 2)]
    for number, row in enumerate(rows):
        painter.text(
            Layer.MARKS, (x, y + 0.2 * number - 0.1 * (len(rows) - 1)), row, min(0.21, 0.8 / len(row))
        )


def _outside(painter: Painter, rule: Rule, key: str, colour: str) -> None:
    """Beyond the first cell. A clue that does not start at the edge is drawn on its cells instead."""
    first, words = rule.cells[0], str(rule.params[key])
    if len(rule.cells) > 1:
        down, right = rule.cells[1].row - first.row, rule.cells[1].column - first.column
    else:
        down, right = 1 if first.row else -1, -1 if first.column else 1
    place = Cell(first.row - down, first.column - right)
    if place in painter.geometry.index or max(abs(down), abs(right)) != 1:
        plain(painter, rule.cells, PALE if colour == INK else colour, words)
        return
    at = toward(
        centre(place), centre(first), (-1.1 if down and right else -0.6) * painter.turn_at(("outside", place))
    )
    if down and right:
        at = toward(at, centre(first), 0.2)
        tip = toward(at, centre(first), 0.46)
        painter.path(Layer.MARKS, [[toward(at, tip, 0.26), tip]], colour, 0.03)
        painter.arrowhead(Layer.MARKS, at, tip, colour, 0.13)
    painter.text(Layer.MARKS, at, words, 0.36 if down and right else 0.44, colour)


def _matched(painter: Painter, groups: Sequence[Group], sign: str, colour: str) -> None:
    label = f"{sign}{painter.turn_at(sign) + 1}"
    for group in groups:
        painter.cage(group, label, colour, None)


def _diagonal(painter: Painter, rule: Rule) -> None:
    first, last = centre(rule.cells[0]), centre(rule.cells[-1])
    ends = [toward(first, last, -math.sqrt(0.5)), toward(last, first, -math.sqrt(0.5))]
    painter.path(Layer.LINES, [ends], "#58b6e8", 0.045)


def _extra_unit(painter: Painter, rule: Rule) -> None:
    tints = ("#dfeafb", "#fdf0d5", "#e3f4e1", "#f3e3f6") if rule.kind != "windows" else ("#dfeafb",)
    painter.shade(rule.cells, tints[painter.turn_at("unit") % len(tints)])
    painter.path(Layer.LINES, outline(rule.cells, 0.04), "#9db0cf", 0.025)


CLUE_COLOURS = {"sandwich": INK, "x_sum": "#b3541e", "skyscraper": "#1f7a4d", "numbered_room": "#7a3fb0"}
_CLUE_KEYS = {"skyscraper": "count", "numbered_room": "value"}

LOOKS: dict[str, Look] = {
    **dict.fromkeys(LINE_COLOURS, _coloured_line),
    **{
        kind: partial(_outside, key=_CLUE_KEYS.get(kind, "sum"), colour=colour)
        for kind, colour in CLUE_COLOURS.items()
    },
    **dict.fromkeys(SHADES, lambda painter, rule: painter.shade(rule.cells, SHADES[rule.kind])),
    **dict.fromkeys(("diagonal", "diagonals"), _diagonal),
    **dict.fromkeys(("region", "regions", "windows"), _extra_unit),
    **dict.fromkeys(("thermo", "slow_thermo"), _thermo),
    **dict.fromkeys(("odd", "even"), _parity),
    "little_killer": partial(_outside, key="sum", colour=INK),
    "cage": lambda painter, rule: painter.cage(rule.cells, str(rule.params.get("sum", ""))),
    "sum": lambda painter, rule: painter.cage(rule.cells, f"Σ{rule.params['sum']}", "#55555e", None),
    "between": partial(_with_round_ends, colour=GREY, width=0.06),
    "double_arrow": partial(_with_round_ends, colour="#c9895b", width=0.1),
    "lockout": _lockout,
    "arrow": _arrow,
    "difference": partial(_dot, usual=1, fill=PAPER, ink=INK),
    "ratio": partial(_dot, usual=2, fill=INK, ink=PAPER),
    "xv": _xv,
    "greater": _greater,
    "minimum": partial(_extreme, tip=0.32),
    "maximum": partial(_extreme, tip=0.44),
    "allowed": _allowed,
    "quadruple": _quadruple,
    "clone": lambda painter, rule: _matched(painter, [rule.cells, rule.params["copy"]], "≡", "#3f8fb0"),
    "equal_sums": lambda painter, rule: _matched(painter, rule.params["groups"], "=", "#b0683f"),
}
LEGEND_COLOURS = LINE_COLOURS | CLUE_COLOURS | SHADES | {"double_arrow": "#c9895b", "lockout": "#5f7fd6"}
