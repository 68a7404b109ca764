"""Cosines. A zero vector has cosine 0 with everything, so none of these gives NaN."""

import numpy as np
from numpy.typing import ArrayLike


def unit(vectors: ArrayLike) -> np.ndarray:
    """Scale each vector along the last axis to length 1, leaving zero vectors as they are.

    >>> unit([[3.0, 4.0], [0.0, 0.0]]).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    array = np.asarray(vectors)
    length = np.linalg.norm(array, axis=-1, keepdims=True)
    return array / np.where(length > 0, length, 1)


def cosine(a: ArrayLike, b: ArrayLike) -> np.ndarray:
    """Return the cosine of two vectors, or of two arrays row by row.

    >>> round(float(cosine([1, 0], [1, 1])), 4)
    0.7071
    """
    return (unit(a) * unit(b)).sum(axis=-1)


def cosine_matrix(a: ArrayLike, b: ArrayLike) -> np.ndarray:
    """Return the cosine of every row of ``a`` with every row of ``b``.

    >>> cosine_matrix([[1, 0], [0, 2]], [[3, 0]]).tolist()
    [[1.0], [0.0]]
    """
    return unit(a) @ unit(b).T
