"""The `where` language: a subset of Python that is parsed with `ast` and never run by Python itself.

syntax.py admits an expression, translate.py unrolls it over a group into terms, and terms.py simplifies
those as cells become known. condition.py makes machines of a `where` on groups, and walk.py of one that has a
`state`.
"""
