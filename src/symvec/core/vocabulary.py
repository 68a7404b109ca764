"""Symbols and their numbers, and a plain way to cut text into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from symvec.core.errors import InputError

_CLITIC = r"(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b"
# In ``regex``, unlike ``re``, \w takes in combining marks, without which Hindi falls apart.
_WORD = rf"{_CLITIC}|\d+(?:[.,:]\d+)+|(?:(?!{_CLITIC})\w)+"
# The four separators from \x1c are white space to ``str.split``, but not to ``regex``.
_TOKEN = regex.compile(rf"{_WORD}|[^\s\x1c-\x1f]", regex.IGNORECASE)


def tokenize(text: str) -> list[str]:
    """Split text into words and marks, much as the treebanks do. Letter case is kept.

    >>> tokenize("Owls can't swim 2.5 km.")
    ['Owls', 'ca', "n't", 'swim', '2.5', 'km', '.']
    """
    return _TOKEN.findall(text)


class Vocabulary:
    """Distinct symbols, numbered in the order in which they first appear.

    >>> vocabulary = Vocabulary("a cat catches a mouse".split())
    >>> len(vocabulary), vocabulary["mouse"], vocabulary.words[1]
    (4, 3, 'cat')
    """

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(dict.fromkeys(words))
        self._numbers = {word: number for number, word in enumerate(self.words)}

    @classmethod
    def from_corpus(
        cls, sentences: Iterable[Iterable[str]], min_count: int = 1, max_size: int | None = None
    ) -> Vocabulary:
        """Number the words of a corpus from the commonest down, ties in alphabetical order."""
        counts = Counter(word for sentence in sentences for word in sentence)
        ranked = sorted((-count, word) for word, count in counts.items() if count >= min_count)
        return cls(word for _, word in ranked[:max_size])

    def __getitem__(self, word: str) -> int:
        try:
            return self._numbers[word]
        except KeyError:
            raise InputError(f"{word!r} is not in the vocabulary") from None

    def __contains__(self, word: object) -> bool:
        return word in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)
