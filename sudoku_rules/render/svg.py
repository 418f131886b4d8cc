"""Draws a ruleset, and a board on it, as SVG. Lengths are in cells."""

from collections.abc import Collection

from ..boards.notation import Notation
from ..grid.geometry import Cell, Group, block
from ..lowering.looks import Look
from ..rulefile.rulebook import Rulebook
from .canvas import Depth, centre, outline
from .captions import finish
from .clues import draw_clues
from .marks import Subject, draw_look, surrounds
from .painter import Painter
from .prose import Legend, rules_in_words
from .symbols import Symbols
from .topics import Topic, topics_of

CONFLICT = "#d01818"
_CONFLICT_SHADE = "#ffc9c9"
_THIN_LINE = "#9a9aa2"
_ON_PIECES = "Cells that have the same #number belong together."


class Picture:
    """A board with its rules, on which more can be painted until it is finished."""

    def __init__(
        self,
        rulebook: Rulebook,
        notation: Notation,
        codes: bytes,
        clues: bytes | None,
        conflicts: Collection[Cell] = (),
    ) -> None:
        """Symbols that are not among the `clues`, if there are any, are drawn as a player's."""
        self._rulebook = rulebook
        self.painter = Painter(notation.geometry)
        self.rules = draw_rules(self.painter, rulebook, notation)  # in words
        self.notes: Legend = {}  # on what has been painted since
        _draw_conflicts(self.painter, conflicts)
        symbols = Symbols(self.painter, rulebook.look, notation, codes)
        symbols.draw_other_layers()
        symbols.draw_main_layer(clues, conflicts)

    def to_svg(self) -> str:
        """Return the picture under its title, with the notes and the rules below it."""
        return finish(self.painter, self._rulebook, [self.notes, self.rules])


def draw_rules(painter: Painter, rulebook: Rulebook, notation: Notation) -> Legend:
    """Draw the grid with its clues and every rule that can be drawn, and return the rules in words."""
    topics = topics_of(rulebook, notation)
    painter.blacken(sorted(painter.geometry.holes))
    for topic in topics:
        if topic.look and topic.look.marks:
            _draw_topic(painter, topic, topic.look, boxes=set(rulebook.model.boxes))
    draw_clues(painter, rulebook, topics)
    _draw_grid(painter, rulebook)
    legend = rules_in_words(rulebook, notation, topics)
    if painter.has_numbered_pieces:
        legend[_ON_PIECES] = None
    return legend


def _draw_topic(painter: Painter, topic: Topic, look: Look, boxes: Collection[Group]) -> None:
    rule_number_of: dict[Subject, int] = {}
    for wording in topic.wordings:
        entry = wording.entry
        for rule_number, rule in zip(entry.rule_numbers, entry.rules, strict=True):
            if topic.is_of_units and rule.cells in boxes:
                continue  # the grid's thick lines show it
            cells = wording.marked_cells(rule) or rule.cells
            groups = tuple(entry.kind.drawn_groups(rule))
            if wording.style.draw and (wording.style.draw_on or len(groups) != 2):
                groups = cells[:1], cells[1:]  # which an arrow takes for its circle and its shaft
            rule_number_of.setdefault(Subject(cells, groups, wording.label(), topic.tag), rule_number)

    for subject, rule_number in rule_number_of.items():
        painter.rule_number = rule_number
        draw_look(painter, look, subject)
        # An outline does not show which of several pieces go together.
        is_in_pieces = surrounds(look, subject.cells) and painter.geometry.cut_off(subject.cells)
        if is_in_pieces and len(rule_number_of) > 1:
            painter.number_pieces(subject.cells)
    painter.rule_number = None


def _draw_grid(painter: Painter, rulebook: Rulebook) -> None:
    """Draw the thin lines between cells, and the thick ones round boxes and grids."""
    geometry = painter.geometry
    for corner in geometry.grids:
        _draw_thin_lines(painter, corner)
    grids = [block(top, left, geometry.size) for top, left in geometry.grids]
    painter.walls([*rulebook.walls, *grids])


def _draw_thin_lines(painter: Painter, corner: Cell) -> None:
    """Draw the lines between the cells of the grid that has this top left corner."""
    height, width = painter.geometry.size
    top, left = corner
    bottom = top + height
    right = left + width
    across = [[(left, y), (right, y)] for y in range(top + 1, bottom)]
    down = [[(x, top), (x, bottom)] for x in range(left + 1, right)]
    painter.path(Depth.LINES, across + down, _THIN_LINE, width=0.018)


def _draw_conflicts(painter: Painter, conflicts: Collection[Cell]) -> None:
    for cell in painter.geometry.cells:
        if cell in conflicts:
            painter.box(Depth.SHADING, centre(cell), across=1, down=1, fill=_CONFLICT_SHADE, role="conflict")
            painter.path(Depth.MARKS, outline([cell], inset=0.04), CONFLICT, width=0.045)
