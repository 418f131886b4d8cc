"""Test cases as data."""

import pytest


def named_cases(parameters, cases):
    """Parametrize a test with a dict, whose keys say what each case is."""
    return pytest.mark.parametrize(parameters, cases.values(), ids=list(cases))
