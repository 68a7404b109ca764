"""What the models of this layer accept, and how they look words up."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from symvec.core import BinaryTree, DependencyTree, InputError, InputWarning, Tree, tokenize
from symvec.syntax.normalising import normalize
from symvec.syntax.word_lookup import find_words, vectors_of
from symvec.words.spelling import plain_spelling

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

AnyTree: TypeAlias = Tree | DependencyTree | BinaryTree
Sentence: TypeAlias = str | Sequence[str] | AnyTree
WordVectors: TypeAlias = "Callable[[Sequence[str]], np.ndarray] | KeyedVectors"


def look_up(vectors: WordVectors, words: Sequence[str]) -> np.ndarray:
    """Return one row for each word, from a function of a list of words or from KeyedVectors."""
    if callable(vectors):
        return np.asarray(vectors([plain_spelling(word) for word in words]))
    rows, _ = vectors_of(vectors, words)
    return rows


def known_words(vectors: WordVectors, words: Sequence[str]) -> list[str]:
    """Return the words that have a vector. A function has one for every word."""
    if callable(vectors):
        return list(words)
    places = find_words(vectors, words)
    return [word for word, place in zip(words, places, strict=True) if place is not None]


def warn_of_unknown(
    vectors: WordVectors, sentences: Iterable[Sequence[str]], stacklevel: int = 3
) -> None:
    """Give one warning that counts the words without a vector, if there are any."""
    if callable(vectors):
        return
    words = [word for sentence in sentences for word in sentence]
    known = set(known_words(vectors, words))
    unknown = [word for word in words if word not in known]
    if unknown:
        examples = ", ".join(repr(word[:40]) for word in list(dict.fromkeys(unknown))[:3])
        message = f"{len(unknown):,} of {len(words):,} words have no vector, such as {examples}"
        warnings.warn(message, InputWarning, stacklevel=stacklevel)


def dimension_of(vectors: WordVectors) -> int:
    """Return the length of the word vectors."""
    return look_up(vectors, ["a"] if callable(vectors) else []).shape[1]


def words_of(sentence: Sentence) -> list[str]:
    """Return the words of a text, a list of words or a tree."""
    if isinstance(sentence, str):
        return tokenize(normalize(sentence))
    return sentence.words if isinstance(sentence, AnyTree) else list(sentence)


def labelled(tree: AnyTree) -> Tree:
    """Return a tree as a labelled tree. An empty sentence becomes a leaf, which has no fragment."""
    if isinstance(tree, DependencyTree | BinaryTree):
        return tree.to_tree() if tree.words else Tree("")
    if not isinstance(tree, Tree):
        raise InputError(f"expected a Tree or a DependencyTree, not {type(tree).__name__}")
    return tree


def check_dependencies(tree: object) -> None:
    """Refuse anything but a dependency tree."""
    if not isinstance(tree, DependencyTree):
        raise InputError(
            f"expected a DependencyTree, not {type(tree).__name__}: symvec.syntax.parse makes them"
        )


def check_finite(array: np.ndarray, children: int = 370) -> None:
    """Refuse a result that overflowed: the number of fragments is exponential in a tree's width.

    ``children`` is about as many as the array's type can hold at the default decay.
    """
    if not np.isfinite(array).all():
        raise InputError(
            "a tree's fragments weigh more than a float can hold (at a decay of 0.4, the limit is "
            f"about {children:,} children for one node): lower the decay, or split the sentence"
        )
