"""Random `where` conditions, and Python's own evaluation of them."""

import ast
import math

import sudoku_rules as sr

PAIRINGS = "zip(v, ks)", "zip(v, col)", "zip(v, v[1:])", "enumerate(v)", "enumerate(sorted(v), 1)"


def number(rng, depth, names):
    def inner():
        return number(rng, depth - 1, names)

    if depth <= 0:
        return rng.choice([*names, *names, "v[-1]", "k", str(rng.randint(-1, 5))])
    makers = [
        lambda: f"({inner()} {rng.choice(['+', '-', '*', '//', '%'])} {inner()})",
        lambda: f"{rng.choice(['abs', '-'])}({inner()})",
        lambda: f"{rng.choice(['min', 'max'])}({inner()}, {inner()})",
        lambda: f"{rng.choice(['sum', 'prod', 'min', 'max', 'distinct'])}({several(rng, depth - 1, names)})",
        lambda: f"len({several(rng, 0, names)})",
        lambda: (
            f"{rng.choice(['v', 'ks', 'v[1:]'])}[{rng.choice(names)} {rng.choice('+-')} {rng.randint(0, 2)}]"
        ),
        lambda: f"v.count({inner()})",
        lambda: f"v.index({inner()})",
        lambda: f"({inner()} if {condition(rng, depth - 1, names)} else {inner()})",
        lambda: f"sorted({rng.choice(['v', 'ks'])})[{rng.choice([0, -1])}]",
        lambda: f"{rng.choice(['row', 'col'])}[{rng.choice([0, -1])}]",
        lambda: f"sum({number(rng, depth - 1, [*names, 'p', 'q'])} for p, q in {rng.choice(PAIRINGS)})",
        lambda: f"({condition(rng, depth - 1, names)})",
        lambda: f"({rng.choice(names)} {rng.choice(['and', 'or'])} {inner()})",
    ]
    return rng.choice(makers)()


def several(rng, depth, names):
    ends = ["", "", "1", "-1", *names, f"{rng.choice(names)} - 3"]
    cut = f"v[{rng.choice(ends)}:{rng.choice(ends)}:{rng.choice(['', '', '-1', '2', '-2'])}]"
    source = rng.choice(["v", "ks", cut, cut, "range(len(v))", "range(a)", "range(a + 1, a - 2, -1)"])
    if depth <= 0:
        return source
    loop = f"x{depth}"
    test = f" if {condition(rng, depth - 1, [*names, loop])}" * (rng.random() < 0.5)
    return f"({number(rng, depth - 1, [*names, loop])} for {loop} in {source}{test})"


def condition(rng, depth, names):
    def compare():
        return (
            f" {rng.choice(['==', '!=', '<', '<=', '>', '>='])} {number(rng, rng.randint(0, depth), names)}"
        )

    def pair():
        return f"({number(rng, depth - 1, names)}, {rng.choice(names)})"

    makers = [
        lambda: number(rng, depth, names) + compare(),
        lambda: number(rng, depth, names) + compare(),
        lambda: number(rng, depth - 1, names) + compare() + compare(),
        lambda: (
            f"{number(rng, depth, names)} {rng.choice(['in', 'not in'])} "
            f"{rng.choice([pair(), several(rng, 0, names)])}"
        ),
        lambda: f"{pair()} {rng.choice(['==', '!=', '<', '>='])} {pair()}",
    ]
    if depth > 0:
        makers += [
            lambda: (
                f"({condition(rng, depth - 1, names)}) {rng.choice(['and', 'or'])} "
                f"({condition(rng, depth - 1, names)})"
            ),
            lambda: f"not ({condition(rng, depth - 1, names)})",
            lambda: f"{rng.choice(['any', 'all'])}({condition(rng, depth - 1, [*names, 'y'])} for y in v)",
        ]
    return rng.choice(makers)()


class Guarded(ast.NodeTransformer):
    """Python, except that a failure makes its comparison false and a computed index cannot be negative."""

    def visit_Compare(self, node):
        return ast.parse(f"attempt(lambda: {ast.unparse(self.generic_visit(node))})", mode="eval").body

    def visit_Subscript(self, node):
        node = self.generic_visit(node)
        if isinstance(node.slice, ast.BinOp):
            node.slice = ast.parse(f"forward({ast.unparse(node.slice)})", mode="eval").body
        return node


def attempt(compare):
    try:
        return compare()
    except (ZeroDivisionError, IndexError, ValueError):
        return False


def directly(where):
    code = compile(ast.unparse(Guarded().visit(ast.parse(where))), "<where>", "eval")
    names = {
        "attempt": attempt,
        "forward": lambda index: index if index >= 0 else 99,
        "k": 2,
        "ks": (3, 1, 2),
    }
    names |= {"prod": math.prod, "distinct": lambda items: len(set(items))}
    return lambda v: bool(
        eval(
            code,
            names
            | {
                "v": v,
                "row": [1] * len(v),
                "col": range(1, len(v) + 1),
                **dict(zip("abcd", v, strict=False)),
            },
        )
    )


def groups_of(keys, size="3x4", units="[]"):
    """The groups that a rule reads, from the violations of a condition that no full group meets."""
    rules = sr.loads(f"size: {size}\nunits: {units}\nconstraints:\n  - custom: {{where: sum(v) < 0, {keys}}}")
    violations = rules.validate([1] * len(rules.cells)).violations
    return [" ".join(map(str, v.cells)) for v in violations if v.rule.kind == "custom"]
