"""The rows that the readers return."""

from collections.abc import Iterable
from typing import NamedTuple


class Entry(NamedTuple):
    """A headword, one of its definitions, and its part of speech if the source gives one.

    WordNet's and GCIDE's parts of speech are ``n``, ``v``, ``a`` (adjective) and ``r`` (adverb).

    >>> word, definition, pos = Entry("puppy", "a young dog")
    """

    word: str
    definition: str
    pos: str = ""


class Pair(NamedTuple):
    """Two texts, the score of their similarity, and a class such as ``NEUTRAL`` if there is one.

    >>> first, second, score, label = Pair("a dog barks", "a puppy yaps", 4.2)
    """

    first: str
    second: str
    score: float
    label: str = ""


class Pairs(list[Pair]):
    """A file's scored pairs, and the line numbers of its ``unscored`` and ``incomplete`` rows."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        super().__init__(pairs)
        self.unscored: list[int] = []
        self.incomplete: list[int] = []
