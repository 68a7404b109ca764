"""Three meanings of "context", each counted in one pass into a sparse table.

Each function takes any iterable, a generator too. Without a ``vocabulary``, every word gets a row,
in order of first appearance and spelt as by ``syntax.normalize``. With one, only its words do.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from symvec.core import DependencyTree, Vocabulary
from symvec.core.checks import check_counts
from symvec.words.inputs import checked_words
from symvec.words.spelling import Numbering
from symvec.words.tables import ContextTable

CHUNK = 50_000  # running words that are counted at one time


def chunks(sentences: Iterable[Sequence[str]]) -> Iterator[list[Sequence[str]]]:
    """Group whole sentences into lists of about ``CHUNK`` words."""
    chunk, size = [], 0
    for sentence in sentences:
        chunk.append(checked_words(sentence))
        size += len(sentence) + 1
        if size >= CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _numbers(words: Iterable[str], numbering: Numbering) -> np.ndarray:
    return np.fromiter(map(numbering.__getitem__, words), np.int32)


class _Tally:
    """A sparse sum of (row, column) pairs, whose shape grows with them.

    Adding each batch to one total would copy that total every time, at quadratic cost. Partial
    sums are merged only with others of about their size.
    """

    def __init__(self) -> None:
        self.parts: list[sparse.csr_array] = []

    def add(self, rows: np.ndarray, columns: np.ndarray) -> None:
        kept = (rows >= 0) & (columns >= 0)
        if kept.any():
            self.parts.append(sparse.csr_array((np.ones(kept.sum()), (rows[kept], columns[kept]))))
        while len(self.parts) > 1 and self.parts[-2].nnz <= 2 * self.parts[-1].nnz:
            self._merge()

    def total(self, shape: tuple[int, int]) -> sparse.csr_array:
        self.parts.append(sparse.csr_array(shape))
        while len(self.parts) > 1:
            self._merge()
        return self.parts.pop()

    def _merge(self) -> None:
        first, second = self.parts.pop(), self.parts.pop()
        shape = tuple(map(max, first.shape, second.shape))
        first.resize(shape)
        second.resize(shape)
        self.parts.append(first + second)


def document_counts(
    documents: Iterable[Sequence[str]], vocabulary: Iterable[str] | None = None
) -> ContextTable:
    """Count each word in each document: (words, documents), the columns named "0", "1" and so on.

    >>> from symvec.words import toy_corpus
    >>> document_counts(toy_corpus(), ["a", "cat", "dog"]).matrix.toarray().tolist()
    [[2.0, 2.0, 2.0], [1.0, 0.0, 1.0], [0.0, 1.0, 1.0]]
    """
    numbering = Numbering(vocabulary)
    tally = _Tally()
    seen = 0
    for chunk in chunks(documents):
        tokens = _numbers(chain.from_iterable(chunk), numbering)
        tally.add(tokens, seen + _sentence_numbers(chunk))
        seen += len(chunk)
    words = Vocabulary(numbering.words)
    return ContextTable(tally.total((len(words), seen)), words, Vocabulary(map(str, range(seen))))


def window_counts(
    sentences: Iterable[Sequence[str]], vocabulary: Iterable[str] | None = None, window: int = 2
) -> ContextTable:
    """Count how often two words stand at most ``window`` places apart in a sentence.

    The table is (words, words) and symmetric. A word outside the vocabulary is not counted, but
    still takes up its place in the window.

    >>> from symvec.words import toy_corpus
    >>> window_counts(toy_corpus(), window=1).strongest("dog")
    [('a', 2.0), ('catches', 1.0), ('eats', 1.0)]
    """
    check_counts(window=window)
    numbering = Numbering(vocabulary)
    tally = _Tally()
    for chunk in chunks(sentences):
        tokens = _numbers(chain.from_iterable(chunk), numbering)
        sentence = _sentence_numbers(chunk)
        for gap in range(1, min(window + 1, max(map(len, chunk)))):
            together = sentence[:-gap] == sentence[gap:]
            tally.add(tokens[:-gap][together], tokens[gap:][together])
    words = Vocabulary(numbering.words)
    rightward = tally.total((len(words), len(words)))
    return ContextTable(rightward + rightward.T, words, words)


def dependency_counts(
    trees: Iterable[DependencyTree], vocabulary: Iterable[str] | None = None, lower: bool = True
) -> ContextTable:
    """Count (head, relation, dependent) triples, from both ends: (words, labelled contexts).

    In *dogs bark*, the head *bark* gets the context ``nsubj:dogs``, and *dogs* gets
    ``nsubj-of:bark``. Given a vocabulary, a triple counts only if both its words are in it.

    >>> tree = DependencyTree(["Dogs", "bark"], [2, 0], ["nsubj", "root"])
    >>> dependency_counts([tree]).strongest("dogs")
    [('nsubj-of:bark', 1.0)]
    """
    numbering = Numbering(vocabulary)
    triples: Counter[tuple[int, str, int]] = Counter()
    for tree in trees:
        numbers = [numbering[word.lower() if lower else word] for word in tree.words]
        triples.update(
            (numbers[head - 1], relation, dependent)
            for head, relation, dependent in zip(tree.heads, tree.relations, numbers, strict=True)
            if head and dependent >= 0 and numbers[head - 1] >= 0
        )
    words = numbering.words
    rows, names = [], []
    for head, relation, dependent in triples:
        rows += [head, dependent]
        names += [f"{relation}:{words[dependent]}", f"{relation}-of:{words[head]}"]
    contexts = Vocabulary(names)
    places = np.array([rows, [contexts[name] for name in names]], np.int32)
    counts = np.repeat(np.fromiter(triples.values(), np.float64), 2)
    matrix = sparse.csr_array((counts, tuple(places)), shape=(len(words), len(contexts)))
    return ContextTable(matrix, Vocabulary(words), contexts)


def _sentence_numbers(sentences: list[Sequence[str]]) -> np.ndarray:
    """Return, for each running word, the number of its sentence."""
    return np.repeat(np.arange(len(sentences), dtype=np.int32), [len(s) for s in sentences])
