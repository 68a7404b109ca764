"""Memory for the engine's large buffers on a CPU, kept from one batch to the next.

Torch does this itself on a GPU. On a CPU it hands large blocks back to the system, and getting
them again, page by page, makes a step 11% to 16% slower (one thread of an AMD EPYC,
batches of 30 and 256 trees).
"""

import weakref

import numpy as np
import torch
from torch import Tensor

SMALL = 2**18  # bytes; below this the system's allocator is quick
KEPT = 2**28  # about the most bytes that wait for reuse

# Unused blocks by size, in powers of two. They need no lock: append and pop are atomic.
_spare: dict[int, list[np.ndarray]] = {2**power: [] for power in range(18, 28)}


def _keep(block: np.ndarray) -> None:
    if len(block) + sum(size * len(blocks) for size, blocks in _spare.items()) <= KEPT:
        _spare[len(block)].append(block)


def empty(like: Tensor, rows: int, columns: int) -> Tensor:
    """Return an unfilled matrix of ``like``'s type and device.

    Its memory is used again only when the last view of it is gone.
    """
    size = rows * columns * like.element_size()
    if not like.is_cpu or size < SMALL:
        return like.new_empty(rows, columns)
    room = 1 << (size + 64).bit_length()
    try:
        block = _spare[room].pop()
    except LookupError:
        block = np.empty(room if room in _spare else size + 64, np.uint8)  # NumPy takes huge pages
    aligned = block[-block.ctypes.data % 64 :][:size]
    if room in _spare:
        weakref.finalize(aligned, _keep, block)
    return torch.from_numpy(aligned).view(like.dtype).view(rows, columns)
