"""A share of right answers, kept sentence by sentence so that it can have an interval."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from symvec.core import InputError
from symvec.evaluate.correlation import interval, resamples


@dataclass(frozen=True, eq=False)
class Share:
    """What a probe got ``right`` in each sentence, and the ``total`` that it could have got.

    One share minus another, on the same sentences, is a share too, with a paired interval.

    >>> total = np.array([4, 4])
    >>> probe, baseline = Share(np.array([3, 4]), total), Share(np.array([1, 2]), total)
    >>> probe.value, (probe - baseline).interval()
    (0.875, (0.5, 0.5))
    """

    right: np.ndarray
    total: np.ndarray

    def __post_init__(self) -> None:
        if not self.total.sum():
            raise InputError("these sentences hold nothing to score")

    @property
    def value(self) -> float:
        """The share over all the sentences."""
        return float(self.right.sum() / self.total.sum())

    def interval(self, samples: int = 1000, seed: int = 0) -> tuple[float, float]:
        """Return the ends of the 95% interval, from resampling the sentences that count."""
        right, total = self.right[self.total > 0], self.total[self.total > 0]
        drawn = resamples(len(total), samples, np.random.default_rng(seed))
        return interval(right[drawn].sum(axis=1) / total[drawn].sum(axis=1))[1:]

    def __sub__(self, other: Share) -> Share:
        if not np.array_equal(self.total, other.total):
            raise InputError("two shares can be compared only on the same sentences")
        return Share(self.right - other.right, self.total)
