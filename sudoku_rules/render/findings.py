"""Draws a board with what was found out about it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..boards.notation import Notation
from ..engine.python import filled_in
from ..report import Selection, Violation
from ..rulefile.rulebook import Rulebook
from .candidates import draw_candidates, fates_of
from .clashes import draw_clash
from .svg import CONFLICT, Picture


def draw_findings(
    rulebook: Rulebook,
    notation: Notation,
    codes: bytes,
    violations: Sequence[Violation],
    candidates: Mapping[Any, Iterable[str]] | None = None,
    clash: Selection | None = None,
) -> str:
    """Return the SVG of a board with its rules, its violations, and any candidates and clash."""
    if clash is not None:  # its givens may be the rule file's
        codes = filled_in(codes, rulebook.model.start)
    conflicts = {cell for violation in violations for cell in violation.cells}
    picture = Picture(rulebook, notation, codes, rulebook.model.givens, conflicts)
    picture.notes |= {violation.message: CONFLICT for violation in violations}
    if clash is not None:
        draw_clash(picture, notation, clash)
    if candidates is not None:
        draw_candidates(picture.painter, notation, codes, fates_of(notation, candidates))
        picture.notes["The small symbols are those that a cell can still have."] = None
    return picture.to_svg()
