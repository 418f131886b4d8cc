"""Notices a condition like `a == 5 or 10`, which is in the language but does not mean what it seems to."""

import ast

from ..errors import quote


def bare_constant(tree: ast.expr) -> str | None:
    """Return a message about the first `and` or `or` with a constant in place of a condition, or None."""
    for part in ast.walk(tree):
        if isinstance(part, ast.BoolOp) and _has_bare_constant(part):
            return f"{_what_it_does(part)}; write {_what_was_meant(part)}"
    return None


def _has_bare_constant(logic: ast.BoolOp) -> bool:
    """Return whether an `and` or an `or` has a constant beside a condition, or has only constants.

    A constant beside a number, as in `a or 9`, is Python's way to give a default, and is no mistake.
    """
    constants = _constants_of(logic)
    if not constants:
        return False
    has_only_constants = len(constants) == len(logic.values)
    return has_only_constants or any(map(_is_condition, logic.values))


def _what_it_does(logic: ast.BoolOp) -> str:
    """Return the words for what an `and` or an `or` with a bare constant really does."""
    written = quote(ast.unparse(logic))
    last_constant = ast.unparse(_constants_of(logic)[-1])
    if isinstance(logic.op, ast.Or) and last_constant != "0":
        return f"{written} is always true"
    return f"{written} compares nothing with {last_constant}"


def _what_was_meant(logic: ast.BoolOp) -> str:
    """Return the words for what to write instead, which is a test of membership where one can be guessed."""
    comparisons = [operand for operand in logic.values if isinstance(operand, ast.Compare)]
    if not comparisons or not isinstance(comparisons[0].ops[-1], ast.Eq | ast.NotEq):
        return "a whole comparison for each, or use `in`"
    comparison = comparisons[0]
    subject = ast.unparse(comparison.left)
    operator = "in" if isinstance(comparison.ops[-1], ast.Eq) else "not in"
    choices = [comparison.comparators[-1], *_constants_of(logic)]
    written_choices = ", ".join(map(ast.unparse, choices))
    return quote(f"{subject} {operator} ({written_choices})")


def _constants_of(logic: ast.BoolOp) -> list[ast.expr]:
    """Return the operands of an `and` or an `or` that are constants."""
    return [operand for operand in logic.values if _is_constant(operand)]


def _is_constant(tree: ast.expr) -> bool:
    """Return whether an expression is a number or a quoted symbol, or arithmetic on those."""
    if isinstance(tree, ast.BinOp):
        return _is_constant(tree.left) and _is_constant(tree.right)
    if isinstance(tree, ast.UnaryOp) and not isinstance(tree.op, ast.Not):
        return _is_constant(tree.operand)
    return isinstance(tree, ast.Constant)


def _is_condition(tree: ast.expr) -> bool:
    """Return whether an expression is written as something that holds or fails, rather than as a number."""
    match tree:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.Call(func=ast.Name(id="any" | "all")):
            return True
    return False
