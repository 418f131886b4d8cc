"""A check that an engine or the solver does not know must stop the work, and never be passed over."""

import dataclasses

import pytest
from support.samples import SOLVED

import sudoku_rules as sr
from sudoku_rules import checks
from sudoku_rules.checks.base import UnsupportedCheck
from sudoku_rules.deadline import Deadline
from sudoku_rules.engine import PythonEngine, make_engine
from sudoku_rules.solver import Solver
from sudoku_rules.solver.cadical import sat_solutions

CLASSIC = sr.load("classic")
MODEL = CLASSIC._referee.rulebook.model


class Meaningless(checks.Check):
    pass


class OnlyInPython(checks.Check):
    def holds(self, codes):
        return False


class Stricter(checks.Distinct):
    """It inherits a row, which is not its own."""

    def holds(self, codes):
        return False


def model_with(kind):
    return dataclasses.replace(
        MODEL, checks=(*MODEL.checks, kind((0, 1))), origins=(*MODEL.origins, MODEL.origins[0])
    )


@pytest.mark.parametrize("kind", [Meaningless, OnlyInPython, Stricter])
def test_no_engine_gives_a_verdict_without_one_of_the_checks(kind, engine):
    def status():
        return make_engine(model_with(kind), MODEL.alphabet).status(CLASSIC._codes(SOLVED))

    if engine == "python" and kind is not Meaningless:
        assert status() == sr.Status.INVALID
    else:
        with pytest.raises(UnsupportedCheck, match=kind.__name__):
            status()


def test_nor_does_the_solver():
    model = model_with(OnlyInPython)
    with pytest.raises(UnsupportedCheck, match="OnlyInPython has no narrowing"):
        Solver(PythonEngine(model)).first(model.start, (), Deadline(None))
    with pytest.raises(UnsupportedCheck, match="OnlyInPython has no clauses"):
        list(sat_solutions(PythonEngine(model), model.start, ()))


def test_the_model_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        MODEL.checks = ()
