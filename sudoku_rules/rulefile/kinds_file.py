"""Runs the Python file of `--kinds`, and sends functions to other processes."""

import hashlib
import inspect
import os
import pickle
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import RulesetError, printable, quote
from ..lowering.functions import KEYS_ATTRIBUTE, Function, place_of
from .python_kinds import Functions, functions_of, without_repeats


@dataclass(frozen=True, eq=False)
class _FromFile(Function):
    """A function that travels as the text of its file, which no other process could import."""

    text: bytes = b""

    def __reduce__(self) -> tuple[Any, ...]:
        return _function_in, (self.path, self.text, self.name)


def functions_in_files(paths: Iterable[str]) -> Functions:
    """Run some Python files, and return their kinds. One that a file imports from another counts once."""
    functions: dict[object, Function] = {}
    for path in paths:
        for function in _functions_in_file(path):
            code = getattr(inspect.unwrap(function.call), "__code__", None)
            source = (os.path.abspath(code.co_filename), code.co_firstlineno) if code else function
            functions.setdefault((function.name, source), function)
    return without_repeats(functions.values())


def _functions_in_file(path: str) -> Functions:
    """Run a Python file, and return its functions that are marked with `@rule`."""
    try:
        text = Path(path).read_bytes()
    except OSError as error:
        raise RulesetError(f"{printable(path)} cannot be read: {error.strerror}") from None
    functions = _run(os.path.abspath(path), text)
    if not functions:
        raise RulesetError(f"{printable(path)} has no function under @sudoku_rules.rule")
    return tuple(functions.values())


def _function_in(path: str, text: bytes, name: str) -> Function:
    return _run(path, text)[name]


@cache
def _run(path: str, text: bytes) -> dict[str, Function]:
    """Run the text of a file as a module, once in each process, and return its kinds by their names."""
    module = ModuleType(f"sudoku_rules_kinds_{hashlib.sha256(text).hexdigest()}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # where `dataclasses` looks for it
    sys.path.append(os.path.dirname(path))  # so that it can import its neighbours, as a script can
    try:
        exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:  # its own exit could be taken for a verdict
        place = "" if isinstance(error, SyntaxError) else place_of(error)
        raise RulesetError(printable(f"{path} raised {type(error).__name__}: {error}{place}")) from error
    marked = {name: value for name, value in vars(module).items() if hasattr(value, KEYS_ATTRIBUTE)}
    return {each.name: _FromFile(each.name, each.call, path=path, text=text) for each in functions_of(marked)}


def pickled(functions: Functions) -> bytes:
    """Return some functions as bytes for `unpickled`. Lambdas and those of a script go by value."""
    if not functions:
        return b""
    import cloudpickle

    try:
        data: bytes = cloudpickle.dumps(functions)
    except (TypeError, pickle.PicklingError) as error:
        names = ", ".join(quote(function.name) for function in functions)
        raise pickle.PicklingError(f"the rules in Python ({names}) cannot be pickled: {error}") from error
    return data


def unpickled(data: bytes) -> Functions:
    """Return the functions that `pickled` was given."""
    functions: Functions = pickle.loads(data) if data else ()
    return functions
