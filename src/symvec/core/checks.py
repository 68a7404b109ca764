"""The checks of arguments that every layer shares. Each raises an ``InputError`` with the cause."""

import math
from collections.abc import Callable, Collection
from numbers import Integral

import numpy as np

from symvec.core.binary import BinaryTree
from symvec.core.errors import InputError
from symvec.core.trees import DependencyTree, Tree


def check_count(value: int, name: str) -> None:
    """Refuse a value that is not a whole number of at least 1."""
    if not isinstance(value, Integral) or value < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")


def check_counts(**counts: int) -> None:
    """Check several counts at once: ``check_counts(dim=dim, window=window)``."""
    for name, value in counts.items():
        check_count(value, name)


def check_positive(value: float, name: str) -> None:
    """Refuse a value that is not a finite number above 0."""
    if isinstance(value, str | None) or not 0 < value < math.inf:
        raise InputError(f"{name} must be a number above 0, not {value!r}")


def check_choice(choices: Collection[object], **values: object) -> None:
    """Refuse a value that is not among the choices: ``check_choice(LOSSES, loss=loss)``."""
    for name, value in values.items():
        if value not in choices:
            listed = ", ".join(map(repr, choices))
            raise InputError(f"{name} must be one of {listed}, not {value!r}")


def check_many(items: object, what: str) -> None:
    """Refuse a single string or tree where a list of them is needed."""
    if isinstance(items, str | Tree | DependencyTree | BinaryTree):
        raise InputError(f"expected a list of {what}, not one {type(items).__name__}")


def check_width(array: np.ndarray, dim: int) -> None:
    """Refuse vectors whose last axis is not ``dim`` long."""
    if array.shape[-1:] != (dim,):
        raise InputError(f"expected vectors of {dim} numbers, not an array of shape {array.shape}")


def checked_scores(predict: Callable[..., object], pairs: list[tuple[str, str]]) -> np.ndarray:
    """Return ``predict(pairs)`` as an array with one finite score for each pair."""
    scores = np.asarray(predict(pairs), dtype=float)
    if scores.shape != (len(pairs),):
        cause = f"the scorer gave an array of shape {scores.shape} for {len(pairs)} pairs"
        raise InputError(f"{cause}: it must give one score for each")
    if len(bad := np.flatnonzero(~np.isfinite(scores))):
        raise InputError(f"the scorer gave NaN or infinity for {pairs[bad[0]]!r:.200}")
    return scores
