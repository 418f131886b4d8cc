"""Writes a ruleset as a link to SudokuPad. The shapes are those of the SVG, and the rules are in words."""

import hashlib
import json
import string
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any
from urllib.parse import quote

from ...checks import Distinct
from ...engine.model import Model
from ...errors import SudokuRulesError, listed
from ...grid.alphabet import BLANK
from ...grid.geometry import Cell, Geometry
from ...grid.slots import MAIN_LAYER
from ...render.canvas import Depth, centre
from ...render.prose import title_of
from ...render.svg import draw_rules
from ...render.symbols import Symbols
from ...rulefile.rulebook import Rulebook
from ..lz_string import compress
from .painter import PadPainter, as_pairs

# What a player types for each symbol, in order, if some symbol is longer than a character.
_STAND_INS = string.digits[1:] + string.ascii_uppercase + "0"
_UNCHECKED = "?"  # in a solution, a place that is no cell of the board
_BETWEEN_GRIDS_COLOUR = "#e4e4e8"
_ID_LENGTH = 20


def write(rulebook: Rulebook) -> str:
    """Return a link that opens the ruleset in SudokuPad."""
    packed = compress(json.dumps(_to_scl(rulebook), separators=(",", ":")))
    return f"https://sudokupad.app/scl{quote(packed, safe='')}"


def _to_scl(rulebook: Rulebook) -> dict[str, Any]:
    """Return the ruleset in SudokuPad's own format."""
    model = rulebook.model
    characters = _characters_for(model.alphabet.symbols)
    rows = _rows_of_rectangle(model.geometry)
    painter = PadPainter(model)
    rules_in_words = draw_rules(painter, rulebook, rulebook.notation)
    _paint_what_cells_cannot_show(painter, rulebook, rows)

    # SudokuPad checks the rows and columns (all or none), the regions and the killer cages by itself.
    units = _units(model)
    columns = zip(*rows, strict=True)
    lines = {frozenset(line) for line in chain(rows, columns)}
    checks_lines = lines <= units
    regions = [box for box in model.boxes if frozenset(box) in units]
    other_units = units - {frozenset(cells) for cells in chain(regions, painter.native_cages)}
    if checks_lines:
        other_units -= lines
    for unit in sorted(map(sorted, other_units)):
        painter.hidden_unit(unit)

    metadata: dict[str, Any] = {
        "title": title_of(rulebook) or "",
        "author": rulebook.spec.get("author") or "",
        "rules": _rules_text(rulebook, rules_in_words, characters),
    }
    if not checks_lines:
        metadata["norowcol"] = True
    if rulebook.solution and BLANK not in model.slots.codes_of_layer(rulebook.solution, MAIN_LAYER):
        solution = _characters_by_cell(model, rulebook.solution, characters)
        metadata["solution"] = "".join(solution.get(cell, _UNCHECKED) for cell in chain.from_iterable(rows))

    givens = _characters_by_cell(model, model.start, characters)
    puzzle = {
        "metadata": metadata,
        "cells": [_items_of_row(row, givens) for row in rows],
        "regions": [as_pairs(region) for region in regions],
        **painter.shapes,
    }
    # SudokuPad keeps a player's progress by the id.
    digest = hashlib.sha256(json.dumps(puzzle).encode()).hexdigest()
    return {"id": digest[:_ID_LENGTH], **puzzle}


def _characters_for(symbols: Sequence[str]) -> Sequence[str]:
    """Return the character that SudokuPad shows for each code."""
    if not any(len(symbol) > 1 for symbol in symbols):
        return symbols
    if len(symbols) > len(_STAND_INS):
        raise SudokuRulesError(
            f"SudokuPad has one character to a cell, so it cannot take {len(symbols)} symbols"
        )
    return _STAND_INS[: len(symbols)]


def _rules_text(rulebook: Rulebook, rules_in_words: Iterable[str], characters: Sequence[str]) -> str:
    """Return the rules in words, and then what to write for the symbols that have stand-ins."""
    lines = list(rules_in_words)
    pairs = zip(rulebook.model.alphabet.symbols, characters, strict=True)
    renamings = [f"{symbol} as {character}" for symbol, character in pairs if symbol != character]
    if renamings:
        lines.append(f"Write {listed(renamings, most=len(renamings))}.")
    return "\n".join(lines)


def _rows_of_rectangle(geometry: Geometry) -> list[list[Cell]]:
    """Return the rows of the whole rectangle round the board, with its holes and the gaps between grids."""
    height, width = geometry.shape
    return [[Cell(row, column) for column in range(width)] for row in range(height)]


def _characters_by_cell(model: Model, codes: bytes, characters: Sequence[str]) -> dict[Cell, str]:
    """Return the character of each cell that is filled in a board's main layer."""
    main_codes = model.slots.codes_of_layer(codes, MAIN_LAYER)
    pairs = zip(model.geometry.cells, main_codes, strict=True)
    return {cell: characters[code] for cell, code in pairs if code != BLANK}


def _items_of_row(row: Sequence[Cell], givens: dict[Cell, str]) -> list[dict[str, str]]:
    return [{"value": givens[cell]} if cell in givens else {} for cell in row]


def _units(model: Model) -> set[frozenset[Cell]]:
    """Return each set of cells in which no symbol of the main layer may repeat."""
    units = set()
    for check in model.checks:
        if isinstance(check, Distinct) and model.slots.layer[check.slots[0]] == MAIN_LAYER:
            units.add(frozenset(model.slots.cell[slot] for slot in check.slots))
    return units


def _paint_what_cells_cannot_show(
    painter: PadPainter, rulebook: Rulebook, rows: Sequence[Sequence[Cell]]
) -> None:
    """Paint the places between grids, and the givens of the other layers."""
    geometry = rulebook.model.geometry
    for cell in chain.from_iterable(rows):
        if cell not in geometry.index and cell not in geometry.holes:
            painter.box(Depth.SHADING, centre(cell), 1, 1, _BETWEEN_GRIDS_COLOUR)
    Symbols(painter, rulebook.look, rulebook.notation, rulebook.model.start).draw_other_layers()
