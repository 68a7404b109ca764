"""The engine's matrix products, which take most of its time on a CPU.

Under autocast their factors are rounded, which a CPU with bfloat16 repays with up to 1.6 times the
rate. There torch compiles a kernel for each new shape, and every level has a new shape. So the rows
go in blocks of a few fixed sizes.
"""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn import functional as F

FEW_ROWS = 16  # below this, a product's time goes to reading the weights, whatever their type
LITTLE_WORK = 2**21  # multiplications; below this, rounding costs more than it saves
BLOCK = 512  # the most rows in one rounded product on a CPU


def autocast_type(weight: Tensor) -> torch.dtype | None:
    """Return the type in which autocast would now multiply by ``weight``, if it would."""
    kind = weight.device.type
    if weight.dtype == torch.float64 or not torch.amp.is_autocast_available(kind):
        return None
    return torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else None


def _blocks(first: Tensor, second: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    size = BLOCK if first.is_cpu else len(first)
    return zip(first.split(size), second.split(size), strict=True)


class Products:
    """Multiplies for one pass. Given ``low``, large products' factors are rounded to it."""

    def __init__(self, low: torch.dtype | None) -> None:
        self.low = low
        self._lowered: dict[Tensor, Tensor] = {}

    def write(self, out: Tensor, rows: Tensor, weight: Tensor) -> Tensor:
        """Set ``out`` to ``rows @ weight``."""
        if self._is_plain(rows, out):
            return torch.mm(rows, weight, out=out)
        return self.add(out.zero_(), rows, weight)

    def add(self, out: Tensor, rows: Tensor, weight: Tensor) -> Tensor:
        """Add ``rows @ weight`` to ``out``."""
        if self._is_plain(rows, out):
            return out.addmm_(rows, weight)
        if weight not in self._lowered:
            self._lowered[weight] = weight.to(self.low)
        for part, block in _blocks(out, rows):
            product = self._rounded(block) @ self._lowered[weight]
            part.add_(product[: len(block)])
        return out

    def outer(self, left: Tensor, right: Tensor) -> Tensor:
        """Return ``left.T @ right``: a weight's gradient, summed over all the rows."""
        out = left.new_empty(left.shape[1], right.shape[1])
        if self._is_plain(left, right):
            return torch.mm(left.T, right, out=out)
        out.zero_()
        for first, second in _blocks(left, right):
            out.add_(self._rounded(first).T @ self._rounded(second))
        return out

    def _is_plain(self, first: Tensor, second: Tensor) -> bool:
        """Tell whether to leave a product unrounded, given two matrices with its three sizes."""
        rows, columns = second.shape
        return self.low is None or rows < FEW_ROWS or first.numel() * columns < LITTLE_WORK

    def _rounded(self, rows: Tensor) -> Tensor:
        """Cast a block's rows, and add rows of zeros up to one of a few sizes."""
        step = max(8, 1 << len(rows).bit_length() >> 4)
        return F.pad(rows.to(self.low), (0, 0, 0, -len(rows) % step))
