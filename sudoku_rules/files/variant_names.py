"""How data sets, titles and addresses name the variants of sudoku.

The patterns are left to be compiled on first use, because a file of bare boards needs none of them.
"""

import re

# The names of the variants that are bundled rulesets.
_BUNDLED = {
    "diagonal": r"diagonal|sudoku.?x|x.?sudoku|variant=x|diag=(?:1|true)",
    "anti-knight": r"anti.?knight",
    "anti-king": r"anti.?king",
    "non-consecutive": r"non.?consecutive",
    "windoku": r"windoku",
    "jigsaw": r"jigsaw|squiggly|nonomino",
}
_NOT_BUNDLED = r"argyle|girandola|colou?r.?sudoku"
# These mean a variant wherever they stand.
_CERTAIN = "|".join([*_BUNDLED.values(), _NOT_BUNDLED])
# These are also levels, techniques or ordinary words, so they count only alone or beside `sudoku`.
_AMBIGUOUS = (
    r"killer|irregular|hyper|samurai|thermo(?:meter)?|arrow|sandwich|kropki|skyscraper|(?:german.?)?whisper"
    r"|renban|palindrome|consecutive|even.?odd|odd.?even|greater.?than|disjoint(?:.?group)?|asterisk|miracle"
    r"|xv|futoshiki|kenken|kakuro"
)
_ANY_NAME = f"{_CERTAIN}|{_AMBIGUOUS}"

# Up to three names, with `sudoku` before or after them, as in `killer arrows sudoku`.
_ONLY_NAMES = rf"(?:sudoku )?(?:(?:{_ANY_NAME})s? ?){{1,3}}(?:sudoku)?"
# A name that is a word by itself or is joined to `sudoku`, as in `killersudoku.com`.
_NAME_IN_LINK = rf"(?:(?<![a-z])|(?<=sudoku))(?:{_ANY_NAME})(?=sudoku|s?(?![a-z]))"
_NAME_IN_SENTENCE = rf"(?<![a-z])(?:{_CERTAIN}|(?:{_AMBIGUOUS}).?sudoku)(?=s?(?![a-z]))"
_SIGN_OF_AN_ADDRESS = r"\w\.[a-z]{2,}+/|://"
# A variant's name means no rule in `no diagonals`, nor as the name of a symmetry.
_NO_RULE = r"symmetr\w*+\W*+\w*+|diagonal(?:ly)?\W*+symmetr|\b(?:no|not|without) (?:a )?[\w-]++"
# A longer text is more than the name of a variant.
_LONGEST_NAME = 60

# All that it takes to name the classic rules, to state them, or to say that there are no others.
_CLASSIC_WORDS = {
    *("classic", "classical", "standard", "normal", "regular", "plain", "vanilla", "basic", "default"),
    *("original", "traditional", "none", "null", "nan", "na", "n", "false", "no", "sudoku", "rules", "apply"),
    *("row", "rows", "column", "columns", "col", "cols"),
    *("box", "boxes", "block", "blocks", "subgrid", "grid"),
    *("each", "every", "all", "must", "contain", "contains", "digit", "digits", "number", "numbers", "fill"),
    *("exactly", "once", "repeat", "repeats", "unique", "a", "the", "and", "or", "in", "to", "from", "so"),
    *("through", "that", "with", "of"),
}
_ONE_TO_NINE = r"\b1 ?(?:-|–|to|through) ?9\b"
_SIZE = r"(?<![0-9])[0-9]++ ?[x×] ?[0-9]+"


def is_variant(text: str) -> bool:
    """Return whether a value is nothing but the name of a variant, such as `Killer Sudoku 9x9`."""
    if len(text) > _LONGEST_NAME:
        return False
    only_words = " ".join(_words(text))
    return bool(re.fullmatch(_ONLY_NAMES, only_words))


def is_classic(text: str) -> bool:
    """Return whether a value that is about rules says no more than the classic ones."""
    without_usual_numbers = re.sub(_ONE_TO_NINE, "", without_sizes(text))
    may_have_clues = re.search("[1-9]", without_usual_numbers)
    return not may_have_clues and _CLASSIC_WORDS.issuperset(_words(text))


def without_sizes(text: str) -> str:
    """Return a text in lower case, less any `9x9` or `3x3`."""
    return re.sub(_SIZE, "", text.lower())


def variant_in_link(text: str) -> str | None:
    """Return the name of a variant in an address that is in the text, or None."""
    if "/" not in text:
        return None
    for word in _without_harmless_names(text).split():
        if not re.search(_SIGN_OF_AN_ADDRESS, word):
            continue
        if variant := re.search(_NAME_IN_LINK, word):
            return variant[0]
    return None


def variant_in_sentence(text: str) -> str | None:
    """Return the name of a variant in a title or a label, if it has one that can mean nothing else."""
    variant = re.search(_NAME_IN_SENTENCE, _without_harmless_names(text))
    return variant[0] if variant else None


def bundled_name(text: str) -> str | None:
    """Return the bundled ruleset that some text names, or None."""
    for name, pattern in {**_BUNDLED, "killer": "killer", "sandwich": "sandwich"}.items():
        if re.search(pattern, text.lower()):
            return name
    return None


def _without_harmless_names(text: str) -> str:
    """Return a text in lower case, less the phrases in which a variant's name means no rule."""
    return re.sub(_NO_RULE, "", text.lower())


def _words(text: str) -> list[str]:
    """Return the runs of letters in a text, in lower case. The `x` of a size is not one."""
    return re.findall(r"[^\W\d_]+", without_sizes(text))
