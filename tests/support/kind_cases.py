"""Random rulesets of each kind, with boards that pass and fail them."""

from functools import cache

from support.manual import KINDS
from support.variants import variants_of

CONSTRAINTS = [keyword for keyword, kind in KINDS.items() if kind.section == "constraints"]


@cache
def cases(kind):
    found = [(variant, variant.boards(16)) for variant in variants_of(kind)]
    return [(v, [v.flat(board) for board in boards], list(map(v.holds, boards))) for v, boards in found]
