"""Parses a `where`, and refuses everything outside the subset."""

import ast
import warnings
from functools import lru_cache

from .. import limits
from ..errors import did_you_mean, listed, quote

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
    "run",
)
# The values of a group's first cells.
LETTERS = ("a", "b", "c", "d")
# Where a group's cells are, in the order of a Cell's fields.
PLACE_NAMES = ("row", "col")
# The names that a condition on a group has. `v` is all its values.
GROUP_NAMES = ("v", *LETTERS, *PLACE_NAMES)
# Over `sight`, the four tuples of the values that are seen from a cell.
RAYS = "rays"
# The names that a walk has at each cell: its value and its index.
WALK_NAMES = ("x", "i")

# The syntax that is admitted whenever its parts are.
_PLAIN_SYNTAX = (
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod),
    *(ast.UnaryOp, ast.USub, ast.UAdd, ast.Not, ast.BoolOp, ast.And, ast.Or),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.IfExp, ast.Tuple, ast.Subscript, ast.Slice, ast.Load),
)
# The messages for refused syntax that can be written in some other way.
_REFUSALS: dict[type, str] = {
    ast.BitXor: "`^` is not allowed; for exactly one of two conditions, write (x) != (y)",
    ast.Div: "`/` is not allowed; use `//`, or multiply the other side",
    ast.Pow: "`**` is not allowed; multiply instead",
    ast.List: "a list is not allowed; write a tuple, as in (1, 2)",
    ast.Set: "a set is not allowed; write a tuple, as in (1, 2)",
    ast.ListComp: "a list comprehension is not allowed; leave out the square brackets",
    ast.Attribute: "the only attributes allowed are .count(x) and .index(x)",
}
# An expression is parsed again for each use of its definition, and for each length of group.
_CACHED_TREES = 256


class WhereError(ValueError):
    """A mistake in an expression. `keys` lead to that in its entry, as ("step", "total") do."""

    def __init__(self, cause: str, keys: tuple[str, ...] = ("where",)) -> None:
        super().__init__(f"in `{': '.join(keys)}`, {cause}")
        self.cause = cause
        self.keys = keys


def quote_tree(tree: ast.AST) -> str:
    """Return the text of an expression, quoted for a message."""
    return quote(ast.unparse(tree))


@lru_cache(_CACHED_TREES)
def parse(text: str, names: tuple[str, ...]) -> ast.expr:
    """Return the tree of an expression. Refuse it unless it is in the subset, and uses only these names."""
    if len(text) > limits.WHERE_CHARACTERS:
        raise WhereError(f"{len(text):,} characters are past the limit of {limits.WHERE_CHARACTERS:,}")
    tree = _parse_as_python(text)
    _admit(tree, frozenset(names), depth=0)
    return tree


def _parse_as_python(text: str) -> ast.expr:
    """Return the tree of any Python expression."""
    source = text.strip()
    if "\n" in source:
        source = f"({text}\n)"  # the brackets let a condition run over several lines
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, mode="eval").body
    except SyntaxError as error:
        advice = "; compare with `==`" if _has_only_lone_equals(text) else ""
        raise WhereError(f"{quote(text)} is not an expression: {error.msg}{advice}") from None
    except (ValueError, RecursionError, MemoryError):
        raise WhereError(f"{quote(text)} is not an expression, or nests too deeply") from None


def _has_only_lone_equals(text: str) -> bool:
    """Return whether the text has a `=`, but no comparison that is spelled with one."""
    has_comparison = any(operator in text for operator in ("==", "!=", "<=", ">="))
    return "=" in text and not has_comparison


def _admit(tree: ast.AST, names: frozenset[str], depth: int) -> None:
    """Raise a WhereError unless all of the tree is in the subset. `names` are those declared around it."""
    if depth > limits.WHERE_NESTING:
        raise WhereError(f"the nesting is past the limit of {limits.WHERE_NESTING} levels")
    match tree:
        case ast.Constant(value=value):
            if type(value) not in (int, str):  # not isinstance, to which True is an int
                raise WhereError(f"{quote_tree(tree)} is neither a whole number nor a quoted symbol")
        case ast.Name(id=name):
            if name not in names:
                raise WhereError(f"the name {quote(name)} is not declared{_advice_on_name(name, names)}")
            # `ast` gives a name one child, its Load, which counts as a level of nesting.
            _admit(tree.ctx, names, depth + 1)
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            if name not in FUNCTIONS:
                raise WhereError(f"there is no function {quote(name)}{_advice_on_function(name)}")
            for argument in arguments:
                _admit(argument, names, depth + 1)
        case ast.Call(func=ast.Attribute(value=owner, attr="count" | "index"), args=[sought], keywords=[]):
            _admit(owner, names, depth + 1)
            _admit(sought, names, depth + 1)
        case ast.Call(func=ast.Attribute()):
            raise WhereError(_REFUSALS[ast.Attribute])
        case ast.Subscript(slice=ast.Tuple()):
            raise WhereError("an index is one number or one slice")
        case ast.GeneratorExp():
            _admit_generator(tree, names, depth)
        case _ if isinstance(tree, _PLAIN_SYNTAX):
            for part in ast.iter_child_nodes(tree):
                _admit(part, names, depth + 1)
        case _:
            raise WhereError(_why_refused(tree))


def _admit_generator(generator: ast.GeneratorExp, names: frozenset[str], depth: int) -> None:
    """Admit a generator. Each loop is a level of nesting, and declares its variables for what follows."""
    for loop in generator.generators:
        if loop.is_async or not _is_plain_target(loop.target):
            raise WhereError("a generator takes a plain name after `for`, or several with commas")
        depth += 1
        _admit(loop.iter, names, depth)
        names |= _variables_of(loop)
        for test in loop.ifs:
            _admit(test, names, depth)
    _admit(generator.elt, names, depth + 1)


def _is_plain_target(target: ast.expr) -> bool:
    """Return whether the target of a `for` is made only of names and tuples."""
    if isinstance(target, ast.Tuple):
        return all(map(_is_plain_target, target.elts))
    return isinstance(target, ast.Name)


def _variables_of(loop: ast.comprehension) -> set[str]:
    """Return the names that a generator's `for` declares."""
    return {part.id for part in ast.walk(loop.target) if isinstance(part, ast.Name)}


def _advice_on_name(name: str, names: frozenset[str]) -> str:
    """Return the end of the message about a name that is not among those declared."""
    if suggestion := did_you_mean(name, names):
        return suggestion
    if "v" in names:
        return (
            "; cells after d are v[4] and so on, a symbol needs quotes, and a parameter belongs in `params`"
        )
    declared = listed(sorted(names)) or "numbers"
    return f"; here there are only {declared}"


def _advice_on_function(name: str) -> str:
    """Return the end of the message about a function that the language does not have."""
    # Python's len(set(v)) is written distinct(v).
    meant = "distinct" if name == "set" else name
    return did_you_mean(meant, FUNCTIONS) or f"; there are {listed(FUNCTIONS)}"


def _why_refused(tree: ast.AST) -> str:
    """Return the message for an expression or an operator that is outside the subset."""
    if type(tree) in _REFUSALS:
        return _REFUSALS[type(tree)]
    if isinstance(tree, ast.expr):
        return f"{quote_tree(tree)} is not allowed"
    return f"the operator {type(tree).__name__} is not allowed"


def free_names(tree: ast.AST) -> set[str]:
    """Return the names in an admitted expression that are neither functions nor variables of a generator."""
    match tree:
        case ast.Name(id=name):
            return {name}
        case ast.GeneratorExp():
            return _free_names_of_generator(tree)
        case ast.Call(func=ast.Name(), args=arguments):
            parts: list[ast.AST] = list(arguments)
        case _:
            parts = list(ast.iter_child_nodes(tree))
    names = set()
    for part in parts:
        names |= free_names(part)
    return names


def _free_names_of_generator(generator: ast.GeneratorExp) -> set[str]:
    # From the inside out: a loop's variables cover its tests and all within it, but not what it loops over.
    names = free_names(generator.elt)
    for loop in reversed(generator.generators):
        for test in loop.ifs:
            names |= free_names(test)
        names -= free_names(loop.target)
        names |= free_names(loop.iter)
    return names
