"""The checks that every rule is lowered to.

Each has one file, with its meaning, its narrowing, its row in the kernel's tables and its clauses.
"""

from .agrees import Agrees
from .allowed import Allowed
from .automaton import Automaton
from .base import Check
from .connected import Connected
from .distinct import Distinct
from .pair import Pair
from .predicate import Predicate
from .sum import Sum

__all__ = ["Agrees", "Allowed", "Automaton", "Check", "Connected", "Distinct", "Pair", "Predicate", "Sum"]
