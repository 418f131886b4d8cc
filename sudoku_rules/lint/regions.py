"""Oddities in a board's units: its regions, and how its symbols fit its rows."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import counted, listed
from ..grid.geometry import Geometry, Group
from ..rulefile.document import Location
from ..rulefile.rulebook import Rulebook
from .oddity import Linted, Oddity, finder, location_of_cells, location_of_name


class _Map(NamedTuple):
    """Some regions that are written together."""

    location: Location
    layer: str | None
    regions: list[Group]


def _has_unit(rulebook: Rulebook, keyword: str, layer: str | None) -> bool:
    return any(
        entry.keyword == keyword and entry.kind.section == "units" and entry.kind.layer == layer
        for entry in rulebook.entries
    )


def _maps(rulebook: Rulebook) -> list[_Map]:
    """Return the maps whose regions are units, and then any other that the file calls `regions`."""
    maps: dict[object, _Map] = {}
    for entry in rulebook.entries:
        is_from_a_map = entry.keyword == "regions" or entry.spread is not None
        location = location_of_cells(rulebook, entry)
        if entry.kind.section == "units" and is_from_a_map and location and entry.rules:
            found = maps.setdefault(_identity(location), _Map(location, entry.kind.layer, []))
            found.regions.extend(rule.cells for rule in entry.rules if rule.cells not in found.regions)
    groups = rulebook.model.groups.get("regions")
    if groups and (location := location_of_name(rulebook, "regions")):
        maps.setdefault(_identity(location), _Map(location, None, list(groups.values())))
    return list(maps.values())


def _identity(location: Location) -> object:
    return id(location.document), location.path  # a document cannot be hashed


def _is_a_jigsaw(geometry: Geometry, regions: list[Group]) -> bool:
    """Return whether some regions cover the board, and most of them are in one piece."""
    covered = {cell for region in regions for cell in region}
    whole_regions = [region for region in regions if not geometry.cut_off(region)]
    return len(covered) == len(geometry.cells) and 2 * len(whole_regions) > len(regions)


def _main_maps(rulebook: Rulebook) -> Iterator[_Map]:
    """Yield the maps that stand for boxes, or look as if they do. Extra regions may have any shape."""
    for position, each in enumerate(_maps(rulebook)):
        stands_for_boxes = position == 0 and not _has_unit(rulebook, "boxes", each.layer)
        if stands_for_boxes or _is_a_jigsaw(rulebook.model.geometry, each.regions):
            yield each


@finder
def split_region(linted: Linted) -> Iterator[Oddity]:
    """A region of a jigsaw is not in one piece. Extra regions, beside the boxes, may be scattered.

    example: size: 4
             units:
               - rows
               - columns
               - regions: |
                   AAAB
                   CBBB
                   CCDA
                   CDDD
    """
    for location, _, regions in _main_maps(linted.rulebook):
        for region in regions:
            if cell := linted.rulebook.model.geometry.cut_off(region):
                yield Oddity(location, f"a region is split: {cell} is not joined to {region[0]}")


@finder
def unequal_regions(linted: Linted) -> Iterator[Oddity]:
    """The regions of a jigsaw differ in size. They may where symbols can repeat in a row, as in a suguru.

    example: size: 4
             units:
               - rows
               - columns
               - regions: |
                   AAAB
                   CABB
                   CCDB
                   CDD.
    """
    rulebook = linted.rulebook
    if rulebook.model.geometry.holes:  # which take cells from regions, as they do from boxes
        return
    for location, layer, regions in _main_maps(rulebook):
        [(usual_size, _)] = Counter(map(len, regions)).most_common(1)
        sizes = [f"that at {region[0]} has {len(region)}" for region in regions if len(region) != usual_size]
        if sizes and _has_unit(rulebook, "rows", layer):
            yield Oddity(location, f"most regions have {counted(usual_size, 'cell')}, but {listed(sizes)}")


@finder
def regions_on_boxes(linted: Linted) -> Iterator[Oddity]:
    """A jigsaw's regions hold as well as the boxes, and not in their place. Extend `latin` or `jigsaw`.

    example: extends: 4x4
             units:
               - regions: |
                   AAAB
                   CABB
                   CCDB
                   CDDD
    """
    rulebook = linted.rulebook
    for location, layer, regions in _main_maps(rulebook):
        are_as_large = max(map(len, regions)) >= max(map(len, rulebook.model.boxes), default=0)
        if are_as_large and _has_unit(rulebook, "boxes", layer):
            cause = "these regions lie on top of the boxes, which hold too"
            yield Oddity(location, f"{cause}; for a jigsaw, extend `latin` or `jigsaw`")


@finder
def spare_symbols(linted: Linted) -> Iterator[Oddity]:
    """There are more symbols than a row can use, so a full row need not have them all.

    example: extends: classic
             symbols: 0-9
    """
    rulebook = linted.rulebook
    spec = rulebook.spec
    model = rulebook.model
    row_length = max(model.geometry.size)
    for layer, alphabet in zip([None, *model.layers], model.alphabets, strict=True):
        part = spec.settings.get("symbols") if layer is None else spec.layers[layer]
        if part and len(alphabet) > row_length and _has_unit(rulebook, "rows", layer):
            cause = f"there are {len(alphabet)} symbols ({alphabet}), but a row can use only {row_length}"
            yield Oddity(part.location, cause)
