"""How data sets, titles and addresses name the variants of sudoku.

The patterns are left to be compiled on first use, because a file of bare boards needs none of them.
"""

import re

# These mean a variant wherever they stand. Each is a bundled ruleset, but for the last.
_PLAIN = {
    "diagonal": r"diagonal|sudoku.?x|x.?sudoku|variant=x|diag=(?:1|true)",
    "anti-knight": r"anti.?knight",
    "anti-king": r"anti.?king",
    "non-consecutive": r"non.?consecutive",
    "windoku": r"windoku",
    None: r"jigsaw|squiggly|nonomino|argyle|girandola|colou?r.?sudoku",
}
# These are also levels, techniques or ordinary words, so they count only alone or beside `sudoku`.
_AMBIGUOUS = (
    r"killer|irregular|hyper|samurai|thermo(?:meter)?|arrow|sandwich|kropki|skyscraper|(?:german.?)?whisper"
    r"|renban|palindrome|consecutive|even.?odd|odd.?even|greater.?than|disjoint(?:.?group)?|asterisk|miracle"
    r"|xv|futoshiki|kenken|kakuro"
)
_ANY = "|".join([*_PLAIN.values(), _AMBIGUOUS])
_WHOLE = rf"(?:sudoku )?(?:(?:{_ANY})s? ?){{1,3}}(?:sudoku)?"
_IN_LINK = rf"(?:(?<![a-z])|(?<=sudoku))(?:{_ANY})(?=sudoku|s?(?![a-z]))"
_IN_SENTENCE = rf"(?<![a-z])(?:{'|'.join(_PLAIN.values())}|(?:{_AMBIGUOUS}).?sudoku)(?=s?(?![a-z]))"
_ADDRESS = r"\w\.[a-z]{2,}+/|://"
# A variant's name means no rule in `no diagonals`, nor as the name of a symmetry.
_NO_RULE = r"symmetr\w*+\W*+\w*+|diagonal(?:ly)?\W*+symmetr|\b(?:no|not|without) (?:a )?[\w-]++"
_LONGEST_NAME = 60

# All that it takes to name the classic rules, to state them, or to say that there are no others.
_CLASSIC_WORDS = {
    *("classic", "classical", "standard", "normal", "regular", "plain", "vanilla", "basic", "default"),
    *("original", "traditional", "none", "null", "nan", "na", "n", "false", "no", "sudoku", "rules", "apply"),
    *(
        "row",
        "rows",
        "column",
        "columns",
        "col",
        "cols",
        "box",
        "boxes",
        "block",
        "blocks",
        "subgrid",
        "grid",
    ),
    *("each", "every", "all", "must", "contain", "contains", "digit", "digits", "number", "numbers", "fill"),
    *("exactly", "once", "repeat", "repeats", "unique", "a", "the", "and", "or", "in", "to", "from", "so"),
    *("through", "that", "with", "of"),
}
_ALL_DIGITS = r"\b1 ?(?:-|–|to|through) ?9\b"
_SIZE = r"(?<![0-9])[0-9]++ ?[x×] ?[0-9]+"


def is_variant(text: str) -> bool:
    """Whether a value is nothing but the name of a variant, such as `Killer Sudoku 9x9`."""
    return len(text) <= _LONGEST_NAME and bool(re.fullmatch(_WHOLE, " ".join(_words(text))))


def is_classic(text: str) -> bool:
    """Whether a value that is about rules says no more than the classic ones. Other numbers may be clues."""
    has_other_numbers = re.search("[1-9]", re.sub(_ALL_DIGITS, "", without_sizes(text)))
    return not has_other_numbers and _CLASSIC_WORDS.issuperset(_words(text))


def without_sizes(text: str) -> str:
    """The text, less any `9x9` or `3x3`."""
    return re.sub(_SIZE, "", text.lower())


def variant_in_link(text: str) -> str | None:
    """The name of a variant in an address that is in the text, if there is one."""
    if "/" not in text:
        return None
    for word in re.sub(_NO_RULE, "", text.lower()).split():
        if re.search(_ADDRESS, word) and (variant := re.search(_IN_LINK, word)):
            return variant[0]
    return None


def variant_in_sentence(text: str) -> str | None:
    """The name of a variant in a title or a label, if it has one that can mean nothing else."""
    variant = re.search(_IN_SENTENCE, re.sub(_NO_RULE, "", text.lower()))
    return variant[0] if variant else None


def bundled_name(text: str) -> str | None:
    """The bundled ruleset that some text names, if it names one."""
    return next((name for name, pattern in _PLAIN.items() if re.search(pattern, text.lower())), None)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", without_sizes(text))
