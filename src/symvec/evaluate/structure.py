"""Benchmarks on which shared words mislead. Each takes an encoder or a pair scorer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from symvec.core.checks import check_choice
from symvec.evaluate.correlation import cosines, interval, resamples, spearman
from symvec.evaluate.encoding import Model
from symvec.io import Pair, datasets
from symvec.io.datasets.sets import Choice

STS3K_PROTOCOL = "Spearman correlation of the plain cosine, with its 95% bootstrap interval"
PAWS_PROTOCOL = "area under the ROC curve of the plain cosine, with its 95% bootstrap interval"
SAMPLES = 1000


class Estimate(NamedTuple):
    """A score, the ends of its 95% bootstrap interval, and the number of pairs behind it.

    >>> score = Estimate(0.70, 0.68, 0.72, 2800)
    >>> score.low < 0.69 < score.high
    True
    """

    value: float
    low: float
    high: float
    pairs: int


def area_under_curve(found: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return, for each row, the chance that a pair labelled 1 outscores a pair labelled 0."""
    positives = labels.sum(axis=-1)
    negatives = labels.shape[-1] - positives
    rank_sum = (stats.rankdata(found, axis=-1) * labels).sum(axis=-1)
    return (rank_sum - positives * (positives + 1) / 2) / (positives * negatives)


def _scores(encode: Model, pairs: list[Pair]) -> np.ndarray:
    """Round the scores, so that a bag of words ties on two orders of the same words."""
    return cosines(encode, pairs).round(6)


def _estimate(measure: Callable[..., np.ndarray], *columns: ArrayLike) -> Estimate:
    arrays = list(map(np.asarray, columns))
    drawn = resamples(len(arrays[0]), SAMPLES, np.random.default_rng(0))
    return Estimate(*interval(measure(*(array[drawn] for array in arrays))), len(arrays[0]))


def _area(encode: Model, pairs: list[Pair]) -> Estimate:
    return _estimate(area_under_curve, _scores(encode, pairs), [pair.score for pair in pairs])


def _accuracy(encode: Model, choices: list[Choice]) -> Estimate:
    """Count how often the paraphrase scores above every foil. A tie is wrong."""
    pairs = [Pair(text, other, 0) for text, right, wrong in choices for other in (right, *wrong)]
    scores = _scores(encode, pairs).reshape(len(choices), -1)
    is_right = scores[:, 0] > scores[:, 1:].max(axis=1)
    return _estimate(lambda drawn: drawn.mean(axis=-1), is_right)


def sts3k(encode: Model, split: str = "test") -> dict[str, Estimate]:
    """Score STS3k by Spearman's correlation: ``all`` pairs, the ``ordinary``, the ``adversarial``.

    In an adversarial pair, shared words mislead. Tune on ``split="dev"``, the authors' pilot set,
    which has only ``all``.

    >>> import symvec
    >>> sts3k(symvec.load("mean").encode, "dev")["all"].pairs  # doctest: +SKIP
    120
    """
    check_choice(("dev", "test"), split=split)
    pairs = datasets.sts3k("all" if split == "test" else "pilot")
    found = dict(zip(pairs, _scores(encode, pairs), strict=True))
    parts = {"all": pairs}
    if split == "test":
        parts |= {name: datasets.sts3k(name) for name in ("ordinary", "adversarial")}
    return {
        name: _estimate(spearman, [found[pair] for pair in part], [pair.score for pair in part])
        for name, part in parts.items()
    }


def paws(encode: Model, split: str = "test") -> Estimate:
    """Score PAWS by the area under the ROC curve, which is 0.5 by chance. Tune on ``"dev"``.

    The two sentences of a pair share nearly all their words, and under half are paraphrases.

    >>> lengths = lambda texts: [[len(text), 100] for text in texts]
    >>> paws(lengths, "dev").value < 0.65  # doctest: +SKIP
    True
    """
    return _area(encode, datasets.paws(split))


def sugarcrepe(encode: Model, split: str = "test") -> dict[str, Estimate]:
    """Score each part of SugarCrepe++: how often a caption is nearer its paraphrase than its foil.

    The set's authors ask that of both captions, so their figures are not comparable.

    >>> blind = lambda texts: [[1.0] for text in texts]
    >>> sugarcrepe(blind, "dev")["swap_obj"].value  # doctest: +SKIP
    0.0
    """
    return {name: _accuracy(encode, part) for name, part in datasets.sugarcrepe(split).items()}


def semantoneg(encode: Model, split: str = "test") -> Estimate:
    """Score SemAntoNeg: how often "not fat" is nearer to "thin" than to "fat" and "not thin".

    >>> blind = lambda texts: [[1.0] for text in texts]
    >>> semantoneg(blind, "dev").value  # doctest: +SKIP
    0.0
    """
    return _accuracy(encode, datasets.semantoneg(split))


def counterfactual_nli(encode: Model, split: str = "test") -> Estimate:
    """Score entailments against contradictions, by the area under the ROC curve.

    >>> blind = lambda texts: [[1.0] for text in texts]
    >>> counterfactual_nli(blind, "dev").value  # doctest: +SKIP
    0.5
    """
    return _area(encode, [p for p in datasets.counterfactual_nli(split) if p.label != "NEUTRAL"])
