"""Circular convolution and correlation: the algebra of holographic reduced representations."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import fft

from symvec.compose.symbols import permutation
from symvec.core import InputError
from symvec.core.checks import check_count, check_width


def _spectra(a: ArrayLike, b: ArrayLike) -> tuple[np.ndarray, np.ndarray, int]:
    first, second = np.asarray(a), np.asarray(b)
    if not first.ndim or not first.shape[-1] or first.shape[-1:] != second.shape[-1:]:
        raise InputError(
            f"binding needs vectors of one length, not shapes {first.shape} and {second.shape}"
        )
    return fft.rfft(first), fft.rfft(second), first.shape[-1]


def bind(a: ArrayLike, b: ArrayLike) -> np.ndarray:
    r"""Bind two vectors by circular convolution, in :math:`O(d \log d)`.

    .. math:: (\mathbf{a} \ast \mathbf{b})_j = \sum_{k=0}^{d-1} a_k \, b_{(j-k) \bmod d}

    Both have shape ``(..., d)``, and the leading axes broadcast. Two float32 arrays give float32.

    >>> bind([1, 2, 3], [0, 1, 0]).round(6).tolist()
    [3.0, 1.0, 2.0]
    """
    first, second, dim = _spectra(a, b)
    return fft.irfft(first * second, dim)


def unbind(z: ArrayLike, b: ArrayLike) -> np.ndarray:
    r"""Take ``b`` out of ``z`` by circular correlation, the transpose of binding with ``b``.

    .. math:: (\mathbf{z} \oplus \mathbf{b})_j = \sum_{k=0}^{d-1} b_k \, z_{(j+k) \bmod d}

    For a random unit vector ``b``, ``unbind(bind(a, b), b)`` is ``a`` plus noise of about the
    same length. Shapes are as for :func:`bind`.

    >>> unbind([3, 1, 2], [0, 1, 0]).round(6).tolist()
    [1.0, 2.0, 3.0]
    """
    trace, key, dim = _spectra(z, b)
    return fft.irfft(trace * key.conj(), dim)


def circulant(a: ArrayLike) -> np.ndarray:
    r"""Return the ``(d, d)`` matrix that binds with ``a``: :math:`A_{jk} = a_{(j-k) \bmod d}`.

    ``circulant(a) @ b`` is ``bind(a, b)``, and ``circulant(a).T @ z`` is ``unbind(z, a)``.

    >>> circulant([1, 2, 3]).tolist()
    [[1, 3, 2], [2, 1, 3], [3, 2, 1]]
    """
    from scipy import linalg

    vector = np.asarray(a)
    if vector.ndim != 1:
        raise InputError(f"expected one vector, not an array of shape {vector.shape}")
    return linalg.circulant(vector)


class ShuffledConvolution:
    r"""Binding that keeps order and nesting: each operand is permuted in its own way first.

    .. math:: \mathbf{a} \otimes \mathbf{b} = (P_1 \mathbf{a}) \ast (P_2 \mathbf{b})

    It is bilinear, but neither commutative nor associative. :math:`P_1 \mathbf{a}` is
    ``a[first]`` and :math:`P_2 \mathbf{b}` is ``b[second]``. Shapes are as for :func:`bind`.

    >>> from symvec.compose import RandomSigns
    >>> a, b = RandomSigns(4096)(["a", "b"])
    >>> shuffled = ShuffledConvolution(4096)
    >>> z = shuffled.bind(a, b)
    >>> [round(float(x)) for x in (z @ z, z @ shuffled.bind(b, a), shuffled.left(z, b) @ a)]
    [1, 0, 1]
    """

    def __init__(self, dim: int, seed: int = 0) -> None:
        check_count(dim, "dim")
        self.dim = int(dim)
        self.seed = seed
        self.first = permutation(seed, "\0first operand", self.dim)
        self.second = permutation(seed, "\0second operand", self.dim)
        self._undo_first = np.argsort(self.first)
        self._undo_second = np.argsort(self.second)

    def _shuffle(self, vectors: ArrayLike, order: np.ndarray) -> np.ndarray:
        array = np.asarray(vectors)
        check_width(array, self.dim)
        return array.take(order, axis=-1)

    def bind(self, a: ArrayLike, b: ArrayLike) -> np.ndarray:
        """Bind ``a``, on the left, to ``b``, on the right."""
        return bind(self._shuffle(a, self.first), self._shuffle(b, self.second))

    def left(self, z: ArrayLike, b: ArrayLike) -> np.ndarray:
        """Estimate the left operand of ``z``, given the right one."""
        return self._shuffle(unbind(z, self._shuffle(b, self.second)), self._undo_first)

    def right(self, z: ArrayLike, a: ArrayLike) -> np.ndarray:
        """Estimate the right operand of ``z``, given the left one."""
        return self._shuffle(unbind(z, self._shuffle(a, self.first)), self._undo_second)
