"""Gives some rules another size or other boxes, as `--size` and `--boxes` ask."""

from .. import advice
from ..errors import RulesetError
from ..grid.geometry import Shape, parse_shape
from .document import Location, from_python
from .merge import extend
from .sizes import listed_cells_key
from .source import Source
from .spec import Part, Spec

# A number of rows, or rows by columns.
Size = int | str | None


def resize(spec: Spec, size: Size, boxes: str | None) -> None:
    """Change the size of some rules as a file that extends them would, and the shape of their boxes."""
    if size is not None:
        _change_size(spec, size)
        spec.has_stated_size = True
    if boxes is not None:
        _change_boxes(spec, boxes)


def _change_size(spec: Spec, size: int | str) -> None:
    has_clues = any(map(spec.clue_part, spec.clues))
    key_with_cells = "clues" if has_clues else listed_cells_key(spec)
    old_size = spec.get("size")
    extend(spec, Source(from_python({"size": size}, advice.setting("size"))))
    if key_with_cells and spec.get("size") != old_size:
        raise RulesetError(
            f"{advice.setting('size')} cannot change the size of rules that have `{key_with_cells}`"
        )


def box_shape(boxes: object) -> Shape:
    """Return the height and the width of boxes as a caller gives them."""
    try:
        return parse_shape(boxes)
    except ValueError as error:
        raise RulesetError(f"{advice.setting('boxes')}: {error}") from None


def _change_boxes(spec: Spec, boxes: str) -> None:
    height, width = box_shape(boxes)
    entry = {"boxes": f"{height}x{width}"}
    part = Part(Location(from_python(entry, advice.setting("boxes"))), entry)
    units = spec.entries["units"]
    if not any(map(_is_boxes, units)):
        raise RulesetError(f"{advice.setting('boxes')} changes the boxes of the rules, but these have none")
    spec.entries["units"] = [part if _is_boxes(unit) else unit for unit in units]
    if "description" in spec.settings and spec.settings["description"].location.document.is_bundled:
        del spec.settings["description"]  # it may give the old shape


def _is_boxes(entry: Part) -> bool:
    return entry.written == "boxes" or (isinstance(entry.written, dict) and "boxes" in entry.written)
