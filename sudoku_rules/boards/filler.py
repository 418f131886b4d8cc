"""Reads a line of a board with holes or several grids, whose gaps are filled with one mark.

The filler may be any mark, even one that would otherwise start a comment or part the items.
"""

from functools import lru_cache

from .syntax import CACHED_SYNTAXES, Items, Syntax


def items_with_filler(syntax: Syntax, text: str) -> Items | None:
    """Return the items of a row or of the whole rectangle, filler included, or None if it has no filler."""
    is_a_border = "-" in text and not any(map(str.isalnum, text))
    if not syntax.has_gaps or is_a_border:
        return None
    cuts: list[Items] = [text] if syntax.alphabet.packs else []
    cuts.append(text.split())
    cuts += [[field.strip() for field in text.split(delimiter)] for delimiter in ",;\t"]
    for items in cuts:
        for places in _places_among_gaps(syntax).get(len(items), ()):
            if _has_cells_only_at(syntax, items, places):
                return items
    return None


def _has_cells_only_at(syntax: Syntax, items: Items, places: frozenset[int]) -> bool:
    """Return whether there are symbols or blank marks at those places, and any one filler at all others."""
    fillers = {item for place, item in enumerate(items) if place not in places}
    if len(fillers) != 1:
        return False
    inside = [items[place] for place in places]
    return all(map(str.strip, inside)) and syntax.all_known(inside)


@lru_cache(CACHED_SYNTAXES)
def _places_among_gaps(syntax: Syntax) -> dict[int, set[frozenset[int]]]:
    """Return, for the length of a row and of the whole rectangle, the sets of places where cells may lie."""
    geometry = syntax.geometry
    places_in_rows = set()
    for cell_numbers in geometry.rows:
        places_in_rows.add(frozenset(geometry.cells[number].column for number in cell_numbers))
    return {syntax.width: places_in_rows, geometry.area: {frozenset(geometry.places)}}
