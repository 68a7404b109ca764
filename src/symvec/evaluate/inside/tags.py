"""A part-of-speech probe beside its control task, after Hewitt and Liang (2019)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from symvec.core import DependencyTree
from symvec.evaluate.inside.shares import Share
from symvec.evaluate.inside.states import checked_states


def tag_probe(
    classifier: Any,
    train_states: Sequence[ArrayLike],
    train_trees: Sequence[DependencyTree],
    test_states: Sequence[ArrayLike],
    test_trees: Sequence[DependencyTree],
    seed: int = 0,
) -> tuple[Share, Share]:
    """Return a scikit-learn classifier's accuracy on the words' tags, and on a control task.

    The control task gives each word, whatever its case and its context, one tag drawn at random
    from those of the training set. It can only be memorised. The first share minus the second is
    the probe's selectivity. States are one ``(words, dim)`` array a sentence.

    >>> from sklearn.linear_model import RidgeClassifier
    >>> tree = DependencyTree(["cows", "eat", "hay"], [2, 0, 2], tags=["NOUN", "VERB", "NOUN"])
    >>> task, control = tag_probe(RidgeClassifier(), [np.eye(3)], [tree], [np.eye(3)], [tree])
    >>> task.value, (task - control).value  # one-hot states are memorised just as well
    (1.0, 0.0)
    """
    trees = [*train_trees, *test_trees]
    states = checked_states(train_states, [tree.words for tree in train_trees])
    held_out = checked_states(test_states, [tree.words for tree in test_trees])
    split = sum(map(len, states))
    tags = np.array([tag for tree in trees for tag in tree.tags])
    words = [word.lower() for tree in trees for word in tree.words]
    types, type_of = np.unique(words, return_inverse=True)
    random_tags = np.random.default_rng(seed).choice(tags[:split], len(types))[type_of]
    lengths = np.array([len(rows) for rows in held_out])

    def accuracy(labels: np.ndarray) -> Share:
        fitted = clone(classifier).fit(np.concatenate(states), labels[:split])
        right = fitted.predict(np.concatenate(held_out)) == labels[split:]
        by_sentence = np.split(right, lengths.cumsum()[:-1])
        return Share(np.array([part.sum() for part in by_sentence]), lengths)

    return accuracy(tags), accuracy(random_tags)
