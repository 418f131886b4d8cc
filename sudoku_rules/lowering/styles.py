"""The keys with which a rule file says how a kind is drawn, and the looks that they make."""

import re
from typing import Annotated, Any

from pydantic import Field, PlainValidator, ValidationInfo, WithJsonSchema

from ..grid.geometry import Cell, Geometry, Group
from .colours import name_of_colour
from .fields import CELLS, Text, context_of, read_cells, read_choice
from .kind import Keys
from .looks import (
    ARROW_WIDTH,
    CIRCLE_RADIUS,
    GREY,
    INK,
    LINE_WIDTH,
    PALE,
    PAPER,
    SQUARE_RADIUS,
    Look,
    Mark,
    marked,
)
from .words import describe, read_text

_COLOUR = re.compile(r"#([0-9a-fA-F]{3}){1,2}|[a-zA-Z]{3,20}")

# The look for each choice of `draw`, in the colour that it has by default. Those that carry text are dark.
_LOOKS = {
    "line": marked("line", Mark("line", PALE, size=LINE_WIDTH)),
    "arrow": marked("arrow", Mark("arrow", GREY, size=ARROW_WIDTH)),
    "cage": marked("dashed cage", Mark("cage", INK)),
    "border": marked("cage", Mark("border", INK)),
    "dot": Look("dot", (Mark("dot", INK, fill=PAPER),), colour_name="white"),
    "corner": marked("circle at a corner", Mark("corner", INK)),
    "circle": marked("circle", Mark("circle", GREY, size=CIRCLE_RADIUS, fill=PAPER)),
    "square": marked("square", Mark("square", PALE, size=SQUARE_RADIUS)),
    "fill": marked("shading", Mark("fill", PALE)),
    "outside": marked("clue outside", Mark("outside", INK)),
    "run": marked("number in a split cell", Mark("run", INK)),
    "number": marked("number", Mark("number", INK)),
}
_PLACES = ("first", "last", "ends", "crossing")


def _read_draw(written: object) -> str:
    return read_choice(written, tuple(_LOOKS))


def _read_colour(written: object) -> str:
    colour = read_text(written)
    if not _COLOUR.fullmatch(colour):
        raise ValueError(f"expected a colour such as teal or '#e08a8a', in quotes, found {describe(written)}")
    return colour


def _read_draw_on(written: object, info: ValidationInfo) -> str | Group:
    """Return one of the words for a place, or else some cells, among which may be holes."""
    if isinstance(written, str) and written.isalpha():
        return read_choice(written, _PLACES)
    context = context_of(info)
    with_holes = Geometry(context.geometry.size, context.geometry.grids)
    context.budget.charge_expansion(context.geometry.area)
    return read_cells(written, lambda span: with_holes.span(span, context.budget.charge_expansion))


class Style(Keys):
    """How the entries of a kind are drawn and worded. A custom rule has these keys itself."""

    description: Text | None = None
    draw: Annotated[Any, PlainValidator(_read_draw), WithJsonSchema({"enum": list(_LOOKS)})] = None
    colour: Annotated[Any, PlainValidator(_read_colour), WithJsonSchema({"type": "string"})] = None
    label_pattern: Text | None = Field(None, alias="label")
    draw_on: Annotated[
        Any, PlainValidator(_read_draw_on), WithJsonSchema({"anyOf": [{"enum": list(_PLACES)}, CELLS]})
    ] = None

    def applied_to(self, look: Look | None) -> Look | None:
        """Return a kind's look as `draw` and `colour` change it."""
        if self.draw:
            look = _LOOKS[self.draw]
            look = look._replace(legend=look.marks[0].colour)
        if look is None or not self.colour:
            return look
        marks = tuple(_in_colour(mark, self.colour) for mark in look.marks)
        if all(mark.shape == "corner" or (mark.shape == "circle" and mark.fill) for mark in marks):
            return Look(f"{look.noun} with a {name_of_colour(self.colour)} rim", marks, legend=self.colour)
        return Look(look.noun, marks, legend=self.colour, colour_name=name_of_colour(self.colour))

    def marked_cells(self, geometry: Geometry, cells: Group) -> Group:
        """Return the places that get the marks of a rule which reads those cells. There may be none."""
        match self.draw_on:
            case None:
                return cells
            case "first":
                return cells[:1]
            case "last":
                return cells[-1:]
            case "ends":
                return cells[0], cells[-1]
            case "crossing":
                return _crossing(geometry, cells)
        listed_cells: Group = self.draw_on
        return listed_cells


def _in_colour(mark: Mark, colour: str) -> Mark:
    """Return a mark in another colour. Players know a dot by its inside, so that is what changes."""
    if mark.shape == "dot" and mark.fill:
        return mark._replace(fill=colour)
    return mark._replace(colour=colour)


def _crossing(geometry: Geometry, cells: Group) -> Group:
    """Return the one place whose row and column have just those cells, or nothing if there is no such one."""
    # The place is in the row or the column of any of the cells, and so of the first.
    first = cells[0]
    height, width = geometry.shape
    in_line = {Cell(first.row, column) for column in range(width)}
    in_line.update(Cell(row, first.column) for row in range(height))
    wanted = set(cells)

    def cells_in_line_with(place: Cell) -> set[Cell]:
        row = [Cell(place.row, column) for column in range(width)]
        column = [Cell(row, place.column) for row in range(height)]
        return {cell for cell in row + column if cell in geometry.index}

    is_possible = (place for place in in_line if all(place.row == r or place.column == c for r, c in wanted))
    places = [place for place in is_possible if cells_in_line_with(place) - {place} == wanted - {place}]
    holes = [place for place in places if place in geometry.holes]
    return tuple(holes or places) if len(holes or places) == 1 else ()
