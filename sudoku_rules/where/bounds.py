"""The least and the most that a term can come to. They may be loose, but never wrong."""

from .terms import COMPARISONS, Node, Term

Interval = tuple[int, int]


class Bounds:
    def __init__(self) -> None:
        self._known: dict[Node, Interval] = {}

    def declare(self, cell: Node, lowest: int, highest: int) -> Node:
        self._known[cell] = lowest, highest
        return cell

    def of(self, term: Term) -> Interval:
        if not isinstance(term, Node):
            size = term if isinstance(term, int) else len(term) if isinstance(term, frozenset) else 0
            return size, size
        if term not in self._known:
            self._known[term] = self._work_out(term.op, [self.of(arg) for arg in term.args])
        return self._known[term]

    def bits(self, term: Term) -> int:
        return (max(map(abs, self.of(term))) - 1).bit_length()

    def _work_out(self, op: str, parts: list[Interval]) -> Interval:
        lows, highs = zip(*parts, strict=True)
        low, high = parts[0]
        if op in COMPARISONS or op in ("all", "any", "set"):
            return 0, 1
        if op in ("sum", "union"):
            return sum(lows) if op == "sum" else 0, sum(highs)
        if op == "prod":
            for ends in parts[1:]:
                corners = [a * b for a in (low, high) for b in ends]
                low, high = min(corners), max(corners)
            return low, high
        if op in ("if", "pick"):
            return min(lows[1:], default=0), max(highs[1:], default=0)
        if op == "neg":
            return -high, -low
        if op in ("abs", "//"):
            largest = max(-low, high)
            return 0 if op == "abs" or min(lows) >= 0 else -largest, largest
        if op == "%":
            return min(lows[1] + 1, 0), max(highs[1] - 1, 0)
        return min(lows), max(highs)
