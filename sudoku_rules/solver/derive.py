"""Checks that follow from a model's own. They change no solution, but make narrowing much stronger.

A derived check that a solution breaks loses that solution, and nothing later can notice. So each derivation
says when it is sound, beside its code: in apart.py, remainders.py, overhangs.py, differences.py, cliques.py
and crossings.py. tests/solver holds them all to every board that the validator passes.
"""

from collections.abc import Iterator

from ..checks import Allowed, Automaton, Check, Sum
from ..engine.model import Model
from ..engine.origins import Origin
from ..report import Rule
from .apart import informed
from .cliques import cliques
from .crossings import crossings
from .differences import differences
from .overhangs import overhangs
from .remainders import Remainder, remainders
from .totals import FEW_SLOTS, plain_among

_LARGEST_MODEL = 2_048  # slots; beyond it, deriving would cost more than it saves


def strengthened(model: Model) -> Model:
    """Return the model for a search: the same checks, better informed, and then the derived ones."""
    derived = Derived(model)
    checks = [(derived.informed(check), origin) for check, origin in model.checks_with_origins()]

    added: list[Check] = [remainder.check for remainder in derived.remainders()]
    added += derived.overhangs()
    added += derived.differences()
    added += derived.cliques()
    added += derived.crossings()
    added += _fences(model)
    origin_of_added = Origin.added(Rule("derived", "derived", ()))
    checks += [(check, origin_of_added) for check in added]
    return model.with_checks(checks)


def _fences(model: Model) -> Iterator[Allowed]:
    """Yield a check that holds each narrow slot to its alphabet, as the kernel takes all to be as wide."""
    widest = model.widest
    for slot, width in enumerate(model.slots.width):
        if width < widest:
            yield Allowed((slot,), model.slots.every_code(slot))


class Derived:
    """The derivations for one model. Nothing is derived for one that is too large."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._is_small = model.slot_count <= _LARGEST_MODEL
        self._sums: list[tuple[Sum, Origin]] = []
        if self._is_small:
            for check, origin in model.checks_with_origins():
                if isinstance(check, Sum) and not check.is_count:
                    self._sums.append((check, origin))
        self._plain_sums = plain_among(self._sums)

    def informed(self, check: Check) -> Check:
        """Return the same check, knowing which of its slots are sure to differ."""
        return informed(self._model, check) if self._is_small else check

    def remainders(self, few: int = FEW_SLOTS) -> Iterator[Remainder]:
        """Yield what is left of the total of some units, once the sums in or across them are taken away."""
        return remainders(self._model, self._plain_sums, few)

    def overhangs(self) -> Iterator[Sum]:
        """Yield the total of what is left of some long sums that cover a unit, less the units within them."""
        return overhangs(self._model, self._plain_sums)

    def differences(self) -> Iterator[Sum]:
        """Yield sums which say that groups equal to one group are equal to one another."""
        return differences(self._model, self._sums)

    def cliques(self) -> Iterator[Automaton]:
        """Yield one check for each rule that holds every two of its slots to one table."""
        if self._is_small:
            yield from cliques(self._model)

    def crossings(self) -> Iterator[Automaton]:
        """Yield checks which say that two connected areas cannot cross."""
        if self._is_small:
            yield from crossings(self._model)
