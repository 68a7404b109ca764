"""Cosines of many vectors with many others, a block at a time."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from symvec.core import InputError, unit

CHUNK = 2000  # sentences or vectors that are held at a time
Encode = Callable[[Any], np.ndarray]


def _directions(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors.astype(np.float32, copy=False)
    if not np.isfinite(vectors).all():
        raise InputError("the vectors hold NaN or infinity")
    return unit(vectors)


def cosine_blocks(
    queries: np.ndarray, corpus: Any, encode: Encode = np.asarray
) -> Iterator[tuple[int, int, np.ndarray]]:
    """Yield the first row, the first column and the values of each block of the cosine matrix."""
    for start in range(0, len(corpus), CHUNK):
        rows = _directions(encode(corpus[start : start + CHUNK]))
        for top in range(0, len(queries), CHUNK):
            yield top, start, (_directions(queries[top : top + CHUNK]) @ rows.T).clip(-1, 1)


def nearest(
    queries: np.ndarray, corpus: Any, k: int, encode: Encode = np.asarray
) -> list[list[tuple[int, float]]]:
    """Return each query's ``k`` best pairs of index and cosine. The earlier row wins a tie.

    ``corpus`` is a matrix, or a list of which ``encode`` turns each slice into one.
    """
    queries = np.atleast_2d(queries)
    best = np.full((len(queries), min(k, len(corpus))), -np.inf, np.float32)
    places = np.zeros(best.shape, np.int64)
    for top, start, block in cosine_blocks(queries, corpus, encode):
        is_better = block > best[top : top + CHUNK, -1:]
        for row in np.flatnonzero(is_better.any(axis=1)):
            columns = np.flatnonzero(is_better[row])
            cosines = np.append(best[top + row], block[row, columns])
            order = np.argsort(-cosines, kind="stable")[: best.shape[1]]
            best[top + row] = cosines[order]
            places[top + row] = np.append(places[top + row], start + columns)[order]
    return [
        list(zip(*pair, strict=True)) for pair in zip(places.tolist(), best.tolist(), strict=True)
    ]
