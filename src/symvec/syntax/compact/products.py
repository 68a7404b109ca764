"""Matrix products of numbers rounded to eight bits.

Sums of such products are whole numbers that float32 holds exactly. So a processor with
instructions for int8 gives the same bits as one without, several times sooner, and a row's result
does not depend on the rows beside it.
"""

import functools
import timeit

import numpy as np
import torch

LEVELS = 127  # whole numbers on either side of zero
_FEW_ROWS = 4  # with fewer, the call to torch costs more than it saves
_BLOCK = 150_000  # outputs

Rounded = tuple[np.ndarray, np.ndarray]


@functools.cache
def int8_is_faster() -> bool:
    """Try torch's int8 product. It is private, and on some processors it is a plain loop."""
    floats = np.full((192, 192), LEVELS, np.float32)
    small, sums = torch.tensor(floats, dtype=torch.int8), torch.zeros(192, 192, dtype=torch.int32)
    try:
        torch._int_mm(small, small, out=sums)
    except (AttributeError, TypeError, RuntimeError):
        return False
    exact = np.array_equal(sums.numpy(), floats @ floats)
    int8 = min(timeit.Timer(lambda: torch._int_mm(small, small)).repeat(5, 1))
    return exact and int8 < min(timeit.Timer(lambda: floats @ floats).repeat(5, 1))


def rounded(x: np.ndarray) -> Rounded:
    """Return whole numbers up to ``LEVELS``, and for each row the step that one of them is."""
    steps = np.abs(x).max(axis=-1, keepdims=True, initial=1e-9)
    steps /= LEVELS
    whole = x / steps
    return np.rint(whole, out=whole), steps


class Matrix:
    """A matrix of weights with its bias, or a stack of them."""

    def __init__(self, weight: np.ndarray, bias: np.ndarray | None = None) -> None:
        self.step = np.abs(weight).max(initial=1e-9) / LEVELS
        self.unit_step = np.array(1 / LEVELS * self.step)
        self.whole = np.ascontiguousarray(np.rint(weight / self.step))
        self.bias = bias
        stack = self.whole.reshape(-1, *weight.shape[-2:])
        self.int8 = [torch.from_numpy(matrix.astype(np.int8)) for matrix in stack]

    def _sums(self, whole: np.ndarray) -> np.ndarray:
        if whole.shape[-2] < _FEW_ROWS or not int8_is_faster():
            return whole @ self.whole
        sums = np.empty((*whole.shape[:-1], self.whole.shape[-1]), np.int32)
        shape = (len(self.int8), whole.shape[-2], -1)
        rows, outputs = whole.astype(np.int8).reshape(shape), sums.reshape(shape)
        for left, right, out in zip(rows, self.int8, outputs, strict=True):
            torch._int_mm(torch.from_numpy(left), right, out=torch.from_numpy(out))
        return sums

    def times_unit(self, whole: np.ndarray) -> np.ndarray:
        """Return ``(whole / LEVELS) @ weight``, without the bias."""
        product = self._sums(whole).astype(np.float32, copy=False)
        product *= self.unit_step
        return product

    def __call__(self, x: Rounded) -> np.ndarray:
        """Return ``x @ weight + bias``, a block of rows at a time so that it stays in the cache."""
        whole, steps = x[0], x[1] * self.step
        y = np.empty((*whole.shape[:-1], self.whole.shape[-1]), np.float32)
        size = _BLOCK // (len(self.int8) * y.shape[-1]) + 1
        for start in range(0, y.shape[-2], size):
            rows = np.s_[..., start : start + size, :]
            block = y[rows]
            block[...] = self._sums(whole[rows])
            block *= steps[rows]
            if self.bias is not None:
                block += self.bias
        return y
