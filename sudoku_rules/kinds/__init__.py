"""Every kind of unit and constraint: its model, its manual and its lowering to checks, side by side.

A kind registers itself when its class is defined. Its docstring ends in an example, which the tests run
and docs/kinds.md prints: a rule, then the top left of a 9x9 board that passes and of one that fails.
"""

from . import cells, custom, lines, outside, pairs, sums, units
from .base import KINDS

__all__ = ["KINDS", "cells", "custom", "lines", "outside", "pairs", "sums", "units"]
