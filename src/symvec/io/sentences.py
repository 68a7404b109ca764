"""Where the paragraphs and the sentences of English text end.

The parser and ``read_running_text`` share these rules. The record ``splitter`` has their score on
the English Web Treebank, beside those of the libraries pySBD and sentencex.
"""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OPENING = "\"'([“‘«¿¡"
_CLOSING = "\"')]”’»"
_TITLES = _words(
    """mr mrs ms messrs dr drs prof st mt ft gen col lt capt sgt maj adm sen gov rep rev pres
    vs v cf viz e.g i.e approx esp incl"""
)
_SHORTENED = _words(
    """inc corp co ltd bros jr sr etc al dept univ ave blvd rd ph.d calif fla
    jan feb apr jun jul aug sep sept oct nov dec"""
)
_BEFORE_NUMBERS = _words("no nos fig vol pp ca ch sec art mar ext tel est")
# With a capital, these start a sentence: they are no part of a name.
_STARTERS = _words(
    """The He She It They We You I This That These Those There But Then However His Her Its Their
    Our My Your An In On At If When What Why How Nobody Everyone Some Many Most All Each Both"""
)
# A letter after one of these is a label, as in "vitamin D", and no initial.
_LABELLED = _words(
    """vitamin hepatitis influenza plan option type grade group class category model series size
    section appendix annex exhibit figure table part phase stage level point letter row column
    gate terminal platform block building wing room hall zone line drive team side war"""
)
_INITIALS = re.compile(r"[^\W\d](?:\.[^\W\d])*")

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")
_LIST_ITEM = re.compile(r"^(?=[^\S\n]*(?:\d{1,2}[.)]|[-*•]) )", re.MULTILINE)
_FIELD = re.compile(r"\s*(?:[^\s:]+ ){0,3}[^\s:]+: ")  # a label of up to four words
_BROKEN_WORD = re.compile(
    r"(?<![\w-])([\w-]*\w)([-‐\xad])[^\S\n]*\n[^\S\n]*(?!and\b)(?=(\w+(?:-\w)?))"
)
_KEEP_HYPHEN = _words("well self half non twenty thirty forty fifty sixty seventy eighty ninety")
# Only after punctuation, for "items[4]" and "x²" mean something.
FOOTNOTE_MARKS = re.compile(
    r"""(?:(?<=[^\W\d][.,;:!?])|(?<=[\d)%"”][.,;])|(?<=[.,!?]["”)]))"""
    r"(?:\[(?:\d{1,3}(?:[-–,] ?\d{1,3}){0,9}|[a-z]|note \d+|citation needed)\]|[⁰¹²³⁴-⁹])+"
)
_MISSING_SPACE = re.compile(r"([^\W\d_]{2,}[.!?])([A-Z][a-z]*,?)")


def _unbroken(found: re.Match[str]) -> str:
    """Drop a hyphen at a line's end, unless it is the word's own, as in "well-known"."""
    start, hyphen, rest = found.groups()
    is_plain = start.isalpha() and rest.isalpha() and rest[0].isupper() == start[-1].isupper()
    is_own = hyphen != "\xad" and (not is_plain or start.lower() in _KEEP_HYPHEN)
    return start + hyphen if is_own else start


def paragraphs(text: str) -> list[str]:
    r"""Cut text at blank lines and between the items of a list or a form. Join broken words.

    >>> paragraphs("Soup\n\n1. Chop the on-\nions\n2. Add well-\nsalted water")
    ['Soup', '1. Chop the onions', '2. Add well-salted water']
    """
    text = _BROKEN_WORD.sub(_unbroken, text.replace("\r\n", "\n").replace("\r", "\n"))
    found: list[str] = []
    for block in _BLANK_LINE.split(text):
        items = _LIST_ITEM.split(block)
        lines = block.strip().split("\n")
        if all(map(_FIELD.match, lines)):  # a form
            found += lines
        else:
            found += items if len(items) > 2 else [block]  # one item makes no list
    return [" ".join(words) for words in map(str.split, found) if words]


def _ends_sentence(before: str, word: str, following: str, has_capitals: bool) -> bool:
    word = FOOTNOTE_MARKS.sub("", word)
    bare = word.rstrip(_CLOSING)
    following = following.lstrip(_OPENING)
    if not bare.endswith((".", "!", "?", "…")) or not following[:1].isalnum():
        return False
    if bare.endswith(("..", "…")):
        return following[0].isupper()
    stem = bare[:-1].lstrip(_OPENING).lower()
    if has_capitals and following.islower():  # but "eBay" may start a sentence
        is_whole_word = len(stem) > 4 and stem.isalpha() and stem not in _TITLES | _SHORTENED
        return word.endswith("?") or (word.endswith(".") and is_whole_word)
    if not bare.endswith("."):
        return True
    if len(stem) == 1 and before.lower() in _LABELLED:
        return True
    if stem in _TITLES or (stem in _BEFORE_NUMBERS and following[0].isdigit()):
        return False
    if stem in _SHORTENED or _INITIALS.fullmatch(stem):
        return following.rstrip(",") in _STARTERS
    return True


def _spaced(words: list[str]) -> list[str]:
    """Cut "fits.The" in two, and leave "Amazon.Com" whole."""
    found: list[str] = []
    for word in words:
        glued = None if word.isalpha() else _MISSING_SPACE.fullmatch(word)
        if glued and (glued[1].islower() or glued[2].rstrip(",") in _STARTERS):
            found += glued.groups()
        else:
            found.append(word)
    return found


def split_sentences(text: str) -> list[str]:
    """Cut text at each paragraph's end, and after each closing mark that ends no abbreviation.

    >>> split_sentences("Dr. J. Doe paid Acme Inc. on Jan. 5.[2] Why? Ask the U.S. Army.")
    ['Dr. J. Doe paid Acme Inc. on Jan. 5.[2]', 'Why?', 'Ask the U.S. Army.']
    """
    has_capitals = not text.islower()
    sentences = []
    for paragraph in paragraphs(text) if "\n" in text else [text]:
        words = _spaced(paragraph.split())
        start = 0
        for end in range(1, len(words)):
            word = words[end - 1]
            numbers_an_item = end == start + 1 and word[:-1].isdigit()
            if word.isalpha() or numbers_an_item:
                continue
            before = words[end - 2] if end > 1 else ""
            if _ends_sentence(before, word, words[end], has_capitals):
                sentences.append(" ".join(words[start:end]))
                start = end
        if words:
            sentences.append(" ".join(words[start:]))
    return sentences
