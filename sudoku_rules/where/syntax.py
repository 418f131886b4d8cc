"""Parses a `where`, and refuses everything outside the subset."""

import ast
import warnings
from functools import lru_cache

from .. import limits
from ..errors import did_you_mean, listed, quote

LETTERS = ("a", "b", "c", "d")
FUNCTIONS = (
    "abs",
    "len",
    "sum",
    "prod",
    "min",
    "max",
    "any",
    "all",
    "range",
    "distinct",
    "zip",
    "enumerate",
    "sorted",
)
GROUP_NAMES = ("v", *LETTERS, "row", "col")
WALK_NAMES = ("x", "i")

_PLAIN = (
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod),
    *(ast.UnaryOp, ast.USub, ast.UAdd, ast.Not, ast.BoolOp, ast.And, ast.Or),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.IfExp, ast.Tuple, ast.Subscript, ast.Slice, ast.Load),
)
_UNDECLARED = "; cells after d are v[4] and so on, a symbol needs quotes, and a parameter belongs in `params`"
_ADVICE: dict[type, str] = {
    ast.BitXor: "`^` is not allowed; for exactly one of two conditions, write (x) != (y)",
    ast.Div: "`/` is not allowed; use `//`, or multiply the other side",
    ast.Pow: "`**` is not allowed; multiply instead",
    ast.List: "a list is not allowed; write a tuple, as in (1, 2)",
    ast.Set: "a set is not allowed; write a tuple, as in (1, 2)",
    ast.ListComp: "a list comprehension is not allowed; leave out the square brackets",
    ast.Attribute: "the only attributes allowed are .count(x) and .index(x)",
}


class WhereError(ValueError):
    def __init__(self, cause: str, key: str = "where") -> None:
        super().__init__(f"in `{key}`, {cause}")
        self.cause, self.key = cause, key


@lru_cache(256)
def parse(text: str, names: tuple[str, ...]) -> ast.expr:
    if len(text) > limits.WHERE_CHARACTERS:
        raise WhereError(f"{len(text):,} characters are past the limit of {limits.WHERE_CHARACTERS:,}")
    try:
        with warnings.catch_warnings(action="ignore"):
            # The brackets let a condition run over several lines.
            tree = ast.parse(f"({text}\n)" if "\n" in text.strip() else text.strip(), mode="eval").body
    except SyntaxError as error:
        hint = "; compare with `==`" if "=" in text and not any(f"{c}=" in text for c in "=!<>") else ""
        raise WhereError(f"{quote(text)} is not an expression: {error.msg}{hint}") from None
    except (ValueError, RecursionError, MemoryError):
        raise WhereError(f"{quote(text)} is not an expression, or nests too deeply") from None
    _admit(tree, frozenset(names), 0)
    return tree


def bare_constant(tree: ast.expr) -> str | None:
    """For a condition like `a == 5 or 10`, why it does not mean what it seems to."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.BoolOp):
            continue
        constants = [value for value in node.values if _is_constant(value)]
        comparisons = [value for value in node.values if isinstance(value, ast.Compare)]
        is_beside_a_condition = any(map(_is_condition, node.values))
        if not constants or not (is_beside_a_condition or len(constants) == len(node.values)):
            continue
        written, constant = quote(ast.unparse(node)), ast.unparse(constants[-1])
        if isinstance(node.op, ast.Or) and constant != "0":
            cause = f"{written} is always true"
        else:
            cause = f"{written} compares nothing with {constant}"
        return f"{cause}; write {_meant(comparisons, constants)}"
    return None


def _is_constant(node: ast.expr) -> bool:
    """Whether it is a number or a quoted symbol, or arithmetic on those."""
    if isinstance(node, ast.BinOp):
        return _is_constant(node.left) and _is_constant(node.right)
    if isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.Not):
        return _is_constant(node.operand)
    return isinstance(node, ast.Constant)


def _is_condition(node: ast.expr) -> bool:
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.Call(func=ast.Name(id="any" | "all")):
            return True
    return False


def _meant(comparisons: list[ast.Compare], constants: list[ast.expr]) -> str:
    """The test of membership that such a condition probably means."""
    if not comparisons or not isinstance(comparisons[0].ops[-1], ast.Eq | ast.NotEq):
        return "a whole comparison for each, or use `in`"
    first = comparisons[0]
    operator = "in" if isinstance(first.ops[-1], ast.Eq) else "not in"
    choices = ", ".join(map(ast.unparse, [first.comparators[-1], *constants]))
    return quote(f"{ast.unparse(first.left)} {operator} ({choices})")


def _admit(node: ast.AST, names: frozenset[str], depth: int) -> None:
    if depth > limits.WHERE_NESTING:
        raise WhereError(f"the nesting is past the limit of {limits.WHERE_NESTING} levels")
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Constant(value=value):
            if type(value) not in (int, str):
                raise WhereError(f"{quote(ast.unparse(node))} is neither a whole number nor a quoted symbol")
        case ast.Name(id=name):
            if name not in names:
                advice = did_you_mean(name, names) or _UNDECLARED * ("v" in names)
                advice = advice or f"; here there are only {listed(sorted(names)) or 'numbers'}"
                raise WhereError(f"the name {quote(name)} is not declared{advice}")
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            if name not in FUNCTIONS:
                advice = did_you_mean("distinct" if name == "set" else name, FUNCTIONS)
                advice = advice or f"; there are {listed(FUNCTIONS)}"
                raise WhereError(f"there is no function {quote(name)}{advice}")
            children = list(node.args)
        case ast.Call(func=ast.Attribute(value=owner, attr="count" | "index"), args=[item], keywords=[]):
            children = [owner, item]
        case ast.Call(func=ast.Attribute()):
            raise WhereError(_ADVICE[ast.Attribute])
        case ast.Subscript(slice=ast.Tuple()):
            raise WhereError("an index is one number or one slice")
        case ast.GeneratorExp(elt=element, generators=loops):
            for loop in loops:
                targets = [part for part in ast.walk(loop.target) if isinstance(part, ast.expr)]
                if loop.is_async or not all(isinstance(part, ast.Name | ast.Tuple) for part in targets):
                    raise WhereError("a generator takes a plain name after `for`, or several with commas")
                depth += 1
                _admit(loop.iter, names, depth)
                names |= {part.id for part in targets if isinstance(part, ast.Name)}
                for test in loop.ifs:
                    _admit(test, names, depth)
            children = [element]
        case _ if not isinstance(node, _PLAIN):
            written = (
                quote(ast.unparse(node))
                if isinstance(node, ast.expr)
                else f"the operator {type(node).__name__}"
            )
            raise WhereError(_ADVICE.get(type(node), f"{written} is not allowed"))
    for child in children:
        _admit(child, names, depth + 1)
