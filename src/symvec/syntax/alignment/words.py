"""Pair off the words of two texts: the same, then opposites, then synonyms, then near ones."""

import functools
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from symvec.core import unit
from symvec.io.subwords import subword_table
from symvec.syntax.alignment.quantities import number_in
from symvec.syntax.alignment.thesaurus import thesaurus
from symvec.syntax.normalising import has_digit
from symvec.syntax.semantics.lexicon import lexicon

NEAR = 0.45  # the cosine from which two words count as alike: "dog" and "puppy"
MOST_COMPARED = 300  # words a side that the other lacks. Beyond that, only equal words are paired.


class Alignment(NamedTuple):
    """Both map a term of the second text to its counterpart in the first."""

    alike: dict[str, str]
    opposite: dict[str, str]


@functools.lru_cache(maxsize=20_000)
def term(word: str) -> str:
    """Return what a word in lower case is compared by: its stem, or a number's value.

    >>> term("chased"), term("biggest"), term("four"), term("1,000")
    ('chase', 'big', '4', '1000')
    """
    if word.endswith("est"):  # the lexicon lists comparatives, and no superlatives
        word = lexicon().comparatives.get(word.removesuffix("st") + "r", word)
    return number_in(word) or lexicon().stem(word)


@functools.lru_cache(maxsize=20_000)
def _direction(word: str) -> np.ndarray:
    return unit(subword_table()([word])[0])


def align(first: Collection[str], second: Collection[str]) -> Alignment:
    """Give each term at most one counterpart. A number is only ever paired with itself.

    >>> align(["dog", "hot", "25"], ["cold", "puppy", "2.5"])
    Alignment(alike={'puppy': 'dog'}, opposite={'cold': 'hot'})
    """
    found = Alignment({word: word for word in first if word in second}, {})
    ours, theirs = (
        [word for word in words if word not in found.alike and not has_digit(word)]
        for words in (first, second)
    )
    if not (ours and theirs) or max(len(ours), len(theirs)) > MOST_COMPARED:
        return found
    cosines = np.array(list(map(_direction, ours))) @ np.array(list(map(_direction, theirs))).T
    candidates = [
        (*rank, one, other)
        for one, row in zip(ours, cosines.tolist(), strict=True)
        for other, cosine in zip(theirs, row, strict=True)
        if (rank := _rank(one, other, cosine))
    ]
    taken: set[str] = set()
    for _, is_opposite, one, other in sorted(candidates, reverse=True):
        if taken.isdisjoint((one, other)):
            taken |= {one, other}
            (found.opposite if is_opposite else found.alike)[other] = one
    return found


def _rank(first: str, second: str, cosine: float) -> tuple[float, bool] | None:
    """Return how sure a pairing is, and whether the two words are opposites."""
    words = thesaurus()
    if words.are_antonyms(first, second, cosine):
        return 2 + cosine, True
    if words.are_synonyms(first, second):
        return 1 + cosine, False
    if words.are_opposed(first, second):
        return 0.5 + cosine, True
    return (cosine, False) if cosine >= NEAR else None
