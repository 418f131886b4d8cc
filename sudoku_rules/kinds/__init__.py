"""Every kind of unit and constraint: its model, its manual and its lowering to checks, side by side.

A kind registers itself when its class is defined. Its docstring ends in an example, which the tests run
and docs/kinds.md prints: a rule, then the top left of a 9x9 board that passes and of one that fails.
"""

from importlib import import_module

from ..lowering.kind import REGISTERED, Kind

# Each is imported when it is first needed: defining all the models is a tenth of the time to start up.
FAMILIES = ("units", "pairs", "sums", "lines", "cells", "outside", "areas", "word_lists", "custom")


def find_kind(keyword: str) -> type[Kind] | None:
    """Return the kind with that keyword, or None. No more families are imported than it takes to find it."""
    if keyword in FAMILIES:  # as `custom` is
        import_module(f".{keyword}", __name__)
    for family in FAMILIES:
        if keyword in REGISTERED:
            break
        import_module(f".{family}", __name__)
    return REGISTERED.get(keyword)


def all_kinds() -> dict[str, type[Kind]]:
    """Return every kind by its keyword, in the order of FAMILIES, whichever of those was imported first."""
    modules = [import_module(f".{family}", __name__) for family in FAMILIES]
    module_names = [module.__name__ for module in modules]
    kinds = sorted(REGISTERED.values(), key=lambda kind: module_names.index(kind.__module__))
    return {kind.keyword: kind for kind in kinds}
