"""What a sentence vector gives back: its words, their order and their heads.

Every question names two words and is asked twice: of a sentence, and of its twin, in which the
two words have changed places. The answers are opposite, so knowing the language without reading
the vector scores exactly one half.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, sparse

from symvec.core import DependencyTree, InputError, Vocabulary, unit

KINDS = ("words", "order", "head")
Tagged = tuple[str, str]  # a word and its part of speech


class TwinQuestions:
    """Three two-way questions about each sentence, and about its three twins.

    ``"words"``
        Which of two words is in the sentence? The absent one comes from another sentence.
    ``"order"``
        Which of two words comes first?
    ``"head"``
        Which of two linked words is the head? It is the earlier word in half of the sentences
        (to within one), so knowing the order is no help.

    A twin keeps the heads and relations: only the two words move, with their tags. Questions name
    words of ``vocabulary`` that occur once in their sentence. A sentence is used only if such
    words give it an arc in each direction; ``used`` and ``skipped`` count the sentences.

    ``trees`` holds what is to be encoded: four trees for each sentence used, itself first.
    ``questions[kind]`` has rows of (number of the tree, right word, wrong word), with words
    numbered as in the vocabulary.

    >>> one = DependencyTree(["cows", "eat", "hay"], [2, 0, 2])
    >>> two = DependencyTree(["owls", "hunt", "mice"], [2, 0, 2])
    >>> quiz = TwinQuestions([one, two], Vocabulary(one.words + two.words))
    >>> bags = [[word in tree.words for word in quiz.vocabulary] for tree in quiz.trees]
    >>> quiz.accuracy("words", bags), quiz.accuracy("order", bags)
    (1.0, 0.5)
    """

    def __init__(
        self, trees: Iterable[DependencyTree], vocabulary: Vocabulary, seed: int = 0
    ) -> None:
        given = [(tree, _askable(tree, vocabulary)) for tree in trees]
        usable = [(tree, places) for tree, places in given if all(_arcs(tree, places))]
        if not usable:
            raise InputError("no sentence has an arc each way between words of the vocabulary")
        self.vocabulary = vocabulary
        self.used = len(usable)
        self.skipped = len(given) - len(usable)
        self.trees: list[DependencyTree] = []
        rng = np.random.default_rng(seed)
        pool = [(tree.words[i], tree.tags[i]) for tree, places in usable for i in places]
        rows: dict[str, list[tuple[int, int, int]]] = {kind: [] for kind in KINDS}
        for number, (tree, places) in enumerate(usable):
            words = list(zip(tree.words, tree.tags, strict=True))
            arcs = _arcs(tree, places)[number % 2]
            first, second = sorted(rng.choice(places, 2, replace=False))
            head, dependent = arcs[rng.integers(len(arcs))]
            pairs = {
                "words": (words[rng.choice(places)], _absent(tree, pool, rng)),
                "order": (words[first], words[second]),
                "head": (words[head], words[dependent]),
            }
            original = len(self.trees)
            self.trees.append(tree)
            for kind, (right, wrong) in pairs.items():
                a, b = vocabulary[right[0]], vocabulary[wrong[0]]
                rows[kind] += [(original, a, b), (len(self.trees), b, a)]
                self.trees.append(_twin(tree, right, wrong))
        self.questions = {kind: np.array(rows[kind]) for kind in KINDS}

    def accuracy(self, kind: str, scores: ArrayLike) -> float:
        """Return the share of questions whose right word scores higher. A tie counts one half.

        ``scores`` has a row for each of ``trees`` and a column for each word of the vocabulary.
        """
        if kind not in self.questions:
            raise InputError(f"the kinds of question are {', '.join(KINDS)}, not {kind!r}")
        table = _rows_for(self, scores, "scores")
        if table.shape[1] != len(self.vocabulary):
            raise InputError(f"{table.shape[1]} columns of scores for {len(self.vocabulary)} words")
        tree, right, wrong = self.questions[kind].T
        return float((np.sign(table[tree, right] - table[tree, wrong]).mean() + 1) / 2)


def linear_probe(
    train: TwinQuestions,
    train_vectors: ArrayLike,
    test: TwinQuestions,
    test_vectors: ArrayLike,
    ridge: float = 0.1,
) -> dict[str, float]:
    r"""Learn to read vectors that have no decoder, and return the accuracy of each kind.

    The probe gives word :math:`w` the score :math:`p_w^\top x`, with one :math:`p_w` for each
    word and kind of question. It is fitted by ridge regression towards +1 where the word is the
    right answer, -1 where it is the wrong one and 0 elsewhere. The vectors, one row for each of
    the questions' ``trees``, are scaled to length 1 and centred, and the penalty is ``ridge``
    times the mean eigenvalue of :math:`X^\top X`, so every encoder is treated alike.

    >>> words = ["cows", "eat", "hay", "owls", "hunt", "mice"]
    >>> trees = [DependencyTree(words[i : i + 3], [2, 0, 2]) for i in (0, 3)] * 20
    >>> train, test = (TwinQuestions(trees, Vocabulary(words), seed) for seed in (0, 1))
    >>> def bags(quiz):
    ...     return [[word in tree.words for word in words] for tree in quiz.trees]
    >>> linear_probe(train, bags(train), test, bags(test))
    {'words': 1.0, 'order': 0.5, 'head': 0.5}
    """
    scores = _probe_scores(train, train_vectors, test, test_vectors, ridge)
    return {kind: test.accuracy(kind, table) for kind, table in zip(KINDS, scores, strict=True)}


def _probe_scores(
    train: TwinQuestions,
    train_vectors: ArrayLike,
    test: TwinQuestions,
    test_vectors: ArrayLike,
    ridge: float,
) -> Iterator[np.ndarray]:
    if train.vocabulary.words != test.vocabulary.words:
        raise InputError("the training and the test questions must share one vocabulary")
    if not ridge > 0:
        raise InputError(f"the ridge penalty must be above 0, not {ridge}")
    x = unit(_rows_for(train, train_vectors, "vectors"))
    held_out = unit(_rows_for(test, test_vectors, "vectors"))
    if x.shape[1] != held_out.shape[1]:
        raise InputError(f"vectors of {x.shape[1]} numbers to train, {held_out.shape[1]} to test")
    mean = x.mean(axis=0)
    x -= mean
    held_out -= mean
    gram = x.T @ x
    gram[np.diag_indices_from(gram)] += ridge * (gram.diagonal().mean() or 1.0)
    factor = linalg.cho_factor(gram, overwrite_a=True, check_finite=False)
    for kind in KINDS:
        tree, right, wrong = train.questions[kind].T
        signs = np.repeat(np.array([1, -1], dtype=np.float32), len(tree))
        places = np.concatenate([right, wrong]), np.tile(tree, 2)
        targets = sparse.csr_array((signs, places), shape=(len(train.vocabulary), len(x)))
        needed = np.unique(test.questions[kind][:, 1:])  # the other words' scores are never read
        probes = linalg.cho_solve(factor, (targets[needed] @ x).T, check_finite=False)
        scores = np.zeros((len(held_out), len(test.vocabulary)), dtype=np.float32)
        scores[:, needed] = held_out @ probes
        yield scores


def _rows_for(quiz: TwinQuestions, values: ArrayLike, name: str) -> np.ndarray:
    table = np.asarray(values, dtype=np.float32)
    if table.ndim != 2 or len(table) != len(quiz.trees):
        raise InputError(f"{len(quiz.trees)} trees need a row of {name} each, not {table.shape}")
    if not np.isfinite(table).all():
        raise InputError(f"the {name} hold NaN or infinity")
    return table


def _askable(tree: DependencyTree, vocabulary: Vocabulary) -> list[int]:
    counts = Counter(tree.words)
    return [i for i, word in enumerate(tree.words) if counts[word] == 1 and word in vocabulary]


def _arcs(tree: DependencyTree, places: list[int]) -> list[list[tuple[int, int]]]:
    """Return the (head, dependent) pairs among ``places``: head first, then head last."""
    allowed = set(places)
    arcs = [(tree.heads[i] - 1, i) for i in places if tree.heads[i] - 1 in allowed]
    return [[(h, d) for h, d in arcs if h < d], [(h, d) for h, d in arcs if h > d]]


def _absent(tree: DependencyTree, pool: list[Tagged], rng: np.random.Generator) -> Tagged:
    present = set(tree.words)
    start = int(rng.integers(len(pool)))
    for step in range(len(pool)):
        word, tag = pool[start - step]
        if word not in present:
            return word, tag
    raise InputError(f"no other sentence offers a word that {' '.join(tree.words)!r} lacks")


def _twin(tree: DependencyTree, a: Tagged, b: Tagged) -> DependencyTree:
    exchange = {a: b, b: a}
    tagged = (exchange.get(word, word) for word in zip(tree.words, tree.tags, strict=True))
    words, tags = zip(*tagged, strict=True)
    return DependencyTree(words, tree.heads, tree.relations, tags)
