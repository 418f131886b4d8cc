"""The `where` language: a subset of Python that is parsed with `ast` and never run by Python itself.

From text to a tree:
    syntax.py           parses an expression, and refuses what is outside the subset
    bare_constants.py   notices a slip such as `a == 5 or 10`

Terms, which have no names and no loops:
    terms.py            says what they are, and simplifies them as cells become known
    bounds.py           finds the least and the most that one can come to
    columns.py          evaluates them on many cases at once

From a tree to a term:
    translate.py        unrolls the tree over a group, with the help of the next three
    maker.py            makes each term, and pays for it
    sequences.py        makes those for slices, ranges and the functions of a sequence
    comparisons.py      makes those for comparisons, `in`, `count` and `index`

From terms to the machines that become checks:
    condition.py        fits a `where` to each group, and splits it into parts
    machine.py          runs such a part as a machine
    linear.py           tells a part that only bounds a sum
    walk.py             makes a machine of a rule that has `state`, `each` or `step`
"""
