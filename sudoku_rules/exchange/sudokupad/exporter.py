"""Writes a ruleset as a link to SudokuPad. The shapes are those of the SVG, and the rules are in words."""

import hashlib
import json
import string
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from ...checks import Distinct
from ...engine.model import Model
from ...errors import SudokuRulesError, listed
from ...grid.alphabet import BLANK
from ...grid.geometry import Cell, Group
from ...grid.slots import MAIN_LAYER
from ...lowering.looks import INK, PAPER
from ...render.canvas import Layer, Point, centre
from ...render.description import rules_in_words
from ...render.painter import Painter
from ...render.svg import draw_grid, draw_rules
from ...rulefile.rulebook import Rulebook
from ..lz_string import compress

_UNITS_PER_CELL = 64
_KEYS = string.digits[1:] + string.ascii_uppercase + "0"


def _place(point: Point) -> list[float]:
    return [round(point[1], 3), round(point[0], 3)]


class _Pad(Painter):
    """Keeps each shape in SudokuPad's terms."""

    def __init__(self, model: Model) -> None:
        super().__init__(model.geometry)
        self.killer_cages = {rule.cells for rule in model.rules if rule.kind == "cage"}
        self.shapes: dict[str, list[Any]] = {"lines": [], "underlays": [], "overlays": [], "cages": []}

    def path(
        self,
        layer: Layer,
        strokes: Iterator[Sequence[Point]] | Sequence[Sequence[Point]],
        colour: str,
        width: float,
        dashes: str | None = None,
        fill: str = "none",
    ) -> None:
        for points in strokes:
            line = {
                "wayPoints": list(map(_place, [*points, *points[: len(points) == 1]])),
                "color": colour,
                "thickness": round(width * _UNITS_PER_CELL, 1),
            }
            self.shapes["lines"].append(line | ({"fill": fill} if fill != "none" else {}))

    def circle(self, layer: Layer, at: Point, radius: float, fill: str, stroke: str | None = None) -> None:
        self._block(layer, at, 2 * radius, 2 * radius, fill, stroke, rounded=True)

    def box(
        self, layer: Layer, at: Point, across: float, down: float, fill: str, role: str | None = None
    ) -> None:
        self._block(layer, at, across, down, fill, None)

    def text(
        self, layer: Layer, at: Point, words: str, size: float, colour: str = INK, is_centred: bool = True
    ) -> None:
        at = at if is_centred else (at[0] + 0.3 * size * len(words), at[1])
        text = {"text": words, "fontSize": round(size * _UNITS_PER_CELL), "color": colour}
        self.shapes["overlays"].append({"center": _place(at), "width": size, "height": size, **text})

    def cage(self, cells: Group, label: str, colour: str = INK, dashes: str | None = "3 3.5") -> None:
        # The label of any other cage would be taken for a sum.
        if dashes and cells in self.killer_cages:
            self.shapes["cages"].append({"cells": list(map(list, cells)), "value": label, "unique": True})
        else:
            super().cage(cells, label, colour, dashes)

    def _block(
        self, layer: Layer, at: Point, across: float, down: float, fill: str, stroke: str | None, **keys: bool
    ) -> None:
        # Bare paper only clears the way for a mark, and as an overlay it would hide one that is a line.
        is_under = layer < Layer.GRID or (fill == PAPER and not stroke)
        block = {
            "center": _place(at),
            "width": round(across, 3),
            "height": round(down, 3),
            "backgroundColor": fill,
        }
        self.shapes["underlays" if is_under else "overlays"].append(
            block | keys | ({"borderColor": stroke} if stroke else {})
        )


def write(rulebook: Rulebook) -> str:
    packed = compress(json.dumps(to_scl(rulebook), separators=(",", ":")))
    return f"https://sudokupad.app/scl{quote(packed, safe='')}"


def to_scl(rulebook: Rulebook) -> dict[str, Any]:
    model, geometry, symbols = rulebook.model, rulebook.model.geometry, rulebook.model.alphabet.symbols
    words, keys = rules_in_words(rulebook), list(symbols)
    if any(len(symbol) > 1 for symbol in symbols):
        if len(symbols) > len(_KEYS):
            raise SudokuRulesError(
                f"SudokuPad has one character to a cell, so it cannot take {len(symbols)} symbols"
            )
        keys = list(_KEYS[: len(symbols)])
        renamed = (f"{symbol} as {key}" for symbol, key in zip(symbols, keys, strict=True) if symbol != key)
        words.append(f"Write {listed(renamed, most=len(keys))}.")
    board = [[Cell(row, column) for column in range(geometry.shape[1])] for row in range(geometry.shape[0])]

    def key_at(cell: Cell, codes: bytes) -> str | None:
        return (
            keys[codes[at]] if (at := geometry.index.get(cell)) is not None and codes[at] != BLANK else None
        )

    pad = _Pad(model)
    draw_rules(pad, rulebook, str)
    draw_grid(pad, rulebook)
    for cell in (
        cell for row in board for cell in row if cell not in geometry.index and cell not in geometry.holes
    ):
        pad.box(Layer.SHADING, centre(cell), 1, 1, "#e4e4e8")
    for slot, code in enumerate(model.start):
        layer = model.slots.layer[slot]
        if layer != MAIN_LAYER and code != BLANK:
            x, y = centre(model.slots.cell[slot])
            pad.text(
                Layer.SYMBOLS, (x + 0.3, y + 0.56 - 0.22 * layer), model.alphabets[layer].symbols[code], 0.26
            )
    units = {
        frozenset(map(rulebook.notation.slots.cell.__getitem__, check.slots))
        for check in model.checks
        if isinstance(check, Distinct) and model.slots.layer[check.slots[0]] == MAIN_LAYER
    }
    lines = {frozenset(line) for line in (*board, *zip(*board, strict=True))}
    regions = [box for box in model.boxes if frozenset(box) in units]
    metadata: dict[str, Any] = {
        "title": rulebook.spec.get("name") or "",
        "author": rulebook.spec.get("author") or "",
        "rules": "\n".join(words),
    }
    if not lines <= units:
        metadata["norowcol"], lines = True, set()
    if rulebook.solution and BLANK not in model.slots.codes_of_layer(rulebook.solution, MAIN_LAYER):
        metadata["solution"] = "".join(
            key_at(cell, rulebook.solution) or "?" for row in board for cell in row
        )
    for unit in sorted(map(sorted, units - lines - set(map(frozenset, (*regions, *pad.killer_cages))))):
        pad.shapes["cages"].append({"cells": list(map(list, unit)), "unique": True, "hidden": True})
    puzzle: dict[str, Any] = {
        "metadata": metadata,
        "cells": [
            [{"value": key} if (key := key_at(cell, model.start)) else {} for cell in row] for row in board
        ],
        "regions": [list(map(list, box)) for box in regions],
        **pad.shapes,
    }
    # SudokuPad keeps a player's progress by the id.
    return {"id": hashlib.sha256(json.dumps(puzzle).encode()).hexdigest()[:20], **puzzle}
