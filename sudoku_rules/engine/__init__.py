"""Runs checks on boards, in Python or on the C kernel. Nothing here knows about sudoku."""

import functools
import os
import warnings

from ..errors import SudokuRulesError, listed, quote
from ..grid.alphabet import Alphabet
from . import kernel
from .model import Model
from .python import PythonEngine

__all__ = ["AVAILABLE", "ENGINE", "PythonEngine", "kernel", "make_engine"]

AVAILABLE = (*kernel.PATHS, "python")  # fastest first
ENGINE = os.environ.get("SUDOKU_RULES_ENGINE") or AVAILABLE[0]


def make_engine(model: Model, spelling: Alphabet) -> PythonEngine:
    """Return the chosen engine for a model. `spelling` is how boards are written."""
    if ENGINE not in AVAILABLE:
        raise SudokuRulesError(
            f"SUDOKU_RULES_ENGINE is {quote(ENGINE)}, but this installation runs {listed(AVAILABLE, 'or')}"
        )
    if ENGINE != "python":
        return kernel.KernelEngine(model, spelling, ENGINE)
    was_asked_for = bool(os.environ.get("SUDOKU_RULES_ENGINE"))
    if not kernel.PATHS and not was_asked_for:
        _warn_of_slowness()
    return PythonEngine(model)


@functools.cache
def _warn_of_slowness() -> None:
    """Warn that the kernel is missing. The cache makes that happen only once."""
    warnings.warn(
        "sudoku-rules was installed without its C kernel, so it is much slower; the answers are the same. "
        "Reinstall it with a C compiler, or set SUDOKU_RULES_ENGINE=python to silence this.",
        RuntimeWarning,
        stacklevel=2,
    )
