"""The types of what callers pass, by which a type checker catches their mistakes."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeAlias


class ArrayLike(Protocol):
    """Anything that NumPy can take as an array, such as a Board, a tensor or a column of a data frame."""

    def __array__(self) -> Any: ...


# Text, a list of rows, a flat list, an array or a Board.
BoardLike: TypeAlias = str | bytes | Sequence[object] | ArrayLike
# None stands for a board that is missing, as `extract` returns it.
Boards: TypeAlias = Iterable[BoardLike | None] | ArrayLike

Level: TypeAlias = Literal["easy", "medium", "hard", "expert", "extreme"]
Symmetry: TypeAlias = Literal["rotate", "mirror", "diagonal"]
Technique: TypeAlias = Literal[
    "chain",
    "contradiction",
    "hidden_pair",
    "hidden_quad",
    "hidden_single",
    "hidden_triple",
    "jellyfish",
    "locked_candidates",
    "naked_pair",
    "naked_quad",
    "naked_single",
    "naked_triple",
    "rule",
    "swordfish",
    "turbot_fish",
    "unit_sum",
    "whole_rule",
    "x_wing",
    "xy_wing",
    "xyz_wing",
]
