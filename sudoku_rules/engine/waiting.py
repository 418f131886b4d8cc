"""The engine of rules that lack some of their clues. It reads boards, and gives no verdict."""

from collections.abc import Sequence

from ..errors import RulesetError, listed, quote
from .python import PythonEngine


def clues_are_missing(names: Sequence[str]) -> RulesetError:
    """Return the error for a call that needs all the rules, while those clues are not given."""
    clues = f"the clue{'s' if len(names) > 1 else ''} {listed(map(quote, names))}"
    return RulesetError(
        f"these rules need {clues}, which a puzzle gives under `clues`, or a record in a column"
    )


class WaitingEngine(PythonEngine):
    """Raises RulesetError, which names the clues, when it is asked whether a rule is broken."""

    def __init__(self, engine_so_far: PythonEngine, missing_clues: Sequence[str]) -> None:
        super().__init__(engine_so_far.model)
        self.quick_codes = engine_so_far.quick_codes  # type: ignore[method-assign]
        self._missing_clues = missing_clues

    def broken(self, codes: bytes) -> list[int]:
        raise clues_are_missing(self._missing_clues)
