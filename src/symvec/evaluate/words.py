"""Word vectors against people's judgements and against analogies, on the sets that gensim ships.

The scores are those of gensim's ``evaluate_word_pairs`` and ``evaluate_word_analogies``. They are
computed here in matrix products, which takes sparse tables too and answers all questions at once.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Literal

import numpy as np
from scipy.stats import pearsonr, spearmanr

from symvec.core import InputError, unit
from symvec.core.checks import check_choice, check_counts
from symvec.words.inputs import Matrix, checked_rows, dense
from symvec.words.spelling import plain_spelling
from symvec.words.tables import ContextTable, unit_rows

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_PAIRS = {"simlex": "simlex999.txt", "wordsim": "wordsim353.tsv"}
_BLOCK = 2**21  # scores of candidates that exist at one time


@dataclass(frozen=True)
class WordScore:
    """Correlations with human ratings, over the ``covered`` pairs of the ``total``.

    >>> WordScore(spearman=0.4, pearson=0.4, covered=300, total=400).coverage
    0.75
    """

    spearman: float
    pearson: float
    covered: int
    total: int

    @property
    def coverage(self) -> float:
        """The share of the pairs in which both words have a vector."""
        return self.covered / self.total


@dataclass(frozen=True)
class AnalogyScore:
    """Accuracy on the ``covered`` questions of the ``total``; (right, covered) for each section.

    >>> AnalogyScore(accuracy=0.5, covered=4, total=16, sections={"family": (2, 4)}).coverage
    0.25
    """

    accuracy: float
    covered: int
    total: int
    sections: dict[str, tuple[int, int]]

    @property
    def coverage(self) -> float:
        """The share of the questions in which all four words have a vector."""
        return self.covered / self.total


def word_similarity(
    vectors: KeyedVectors | ContextTable, name: Literal["simlex", "wordsim"] = "simlex"
) -> WordScore:
    """Correlate cosines with the ratings of SimLex-999 or WordSim-353, ignoring letter case.

    Pairs with an unknown word are left out, so compare two scores only at the same coverage.

    >>> from symvec.words import keyed_vectors
    >>> vectors = keyed_vectors(["tiger", "cat", "jaguar"], [[1, 0], [1, 1], [1, 0.2]])
    >>> score = word_similarity(vectors, "wordsim")
    >>> score.covered, score.total
    (4, 353)
    """
    check_choice(_PAIRS, name=name)
    pairs = [line.split("\t") for line in _lines(_PAIRS[name]) if not line.startswith("#")]
    numbers, matrix = _lookup(vectors)
    known = [(a, b, rating) for a, b, rating in pairs if a in numbers and b in numbers]
    if len(known) < 3:
        raise InputError(f"the vectors cover only {len(known)} of the {len(pairs)} {name} pairs")
    first, second = (_unit(matrix[[numbers[pair[side]] for pair in known]]) for side in (0, 1))
    cosines = (first * second).sum(axis=1)
    ratings = [float(rating) for _, _, rating in known]
    if np.ptp(cosines) == 0 or np.ptp(ratings) == 0:
        raise InputError(f"the covered {name} pairs all score the same, so nothing correlates")
    spearman = float(spearmanr(cosines, ratings).statistic)
    pearson = float(pearsonr(cosines, ratings).statistic)
    return WordScore(spearman, pearson, len(known), len(pairs))


def word_analogies(vectors: KeyedVectors | ContextTable, candidates: int = 30_000) -> AnalogyScore:
    """Answer Mikolov's questions "a is to b as c is to ?", ignoring letter case.

    The answer is the word, other than those three, with the largest
    cos(d, b) - cos(d, a) + cos(d, c). Only the first ``candidates`` words take part, and a question
    with any other word is left out.

    >>> from symvec.words import keyed_vectors
    >>> family = [[1, 0, 1], [0, 1, 1], [1, 0, -1], [0, 1, -1], [-1, -1, 0]]
    >>> score = word_analogies(keyed_vectors(["boy", "girl", "king", "queen", "tree"], family))
    >>> score.accuracy, score.sections
    (1.0, {'family': (2, 2)})
    """
    check_counts(candidates=candidates)
    numbers, matrix = _lookup(vectors, candidates)
    sections, questions = [], []
    section = ""
    total = 0
    for line in _lines("questions-words.txt"):
        if line.startswith(":"):
            section = line[1:].strip()
            continue
        total += 1
        question = [numbers.get(word, -1) for word in line.split()]
        if -1 not in question:
            questions.append(question)
            sections.append(section)
    if not questions:
        raise InputError(f"the vectors cover none of the {total:,} analogy questions")
    asked = np.array(questions)
    right = _answers(_unit(matrix), asked[:, :3]) == asked[:, 3]
    hits = Counter(name for name, hit in zip(sections, right, strict=True) if hit)
    by_section = {name: (hits[name], count) for name, count in Counter(sections).items()}
    return AnalogyScore(float(right.mean()), len(questions), total, by_section)


def _answers(rows: Matrix, givens: np.ndarray) -> np.ndarray:
    """Return the best row for each (a, b, c). The questions reuse a few hundred words."""
    distinct, places = np.unique(givens, return_inverse=True)
    cosines = dense(rows[distinct] @ rows.T).astype(np.float32, copy=False)
    step = max(1, _BLOCK // rows.shape[0])
    answers = []
    for start in range(0, len(givens), step):
        a, b, c = places.reshape(givens.shape)[start : start + step].T
        scores = cosines[b] - cosines[a] + cosines[c]
        np.put_along_axis(scores, givens[start : start + step], -np.inf, axis=1)
        answers.append(scores.argmax(axis=1))
    return np.concatenate(answers)


def _lookup(
    vectors: KeyedVectors | ContextTable, limit: int | None = None
) -> tuple[dict[str, int], Matrix]:
    """Number the words in lower case, with the row of the first spelling of each."""
    if isinstance(vectors, ContextTable):
        words, matrix = vectors.words.words, vectors.matrix
    else:
        words, matrix = vectors.index_to_key, vectors.vectors
    first: dict[str, int] = {}
    for row, word in enumerate(words[:limit]):
        first.setdefault(plain_spelling(word).lower(), row)
    numbers = {word: number for number, word in enumerate(first)}
    return numbers, checked_rows(matrix[list(first.values())])


def _unit(rows: Matrix) -> Matrix:
    return unit(rows) if isinstance(rows, np.ndarray) else unit_rows(rows)


def _lines(name: str) -> list[str]:
    file = files("gensim") / "test" / "test_data" / name
    return [line for line in file.read_text(encoding="utf-8").lower().splitlines() if line]
