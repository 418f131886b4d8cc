"""Cuts text into letters as a reader sees them. One letter may be several code points, as `कि` is."""


def letters_of(text: str) -> list[str]:
    """Return the letters of a text, each with its accents and other combining marks."""
    if text.isascii():
        return list(text)
    import regex  # only here, because most text is ASCII and importing it would slow every start

    letters: list[str] = regex.findall(r"\X", text)  # \X is one grapheme cluster
    return letters
