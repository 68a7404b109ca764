"""Safe writes on Apple's GPUs, which macOS 14 needs.

Before macOS 15, several of torch's MPS kernels (``sigmoid_backward`` and ``tanh_backward`` among
them) silently leave a strided view unwritten. The engine writes into views all the time.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode


def _is_view(tensor: Tensor) -> bool:
    return not tensor.is_contiguous() or tensor.storage_offset() > 0


def _whole(view: Tensor) -> Tensor:
    return view.clone(memory_format=torch.contiguous_format)


class WriteByCopy(TorchFunctionMode):
    """On this thread, makes each write to a view in a tensor of its own, and copies that over."""

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        for name in ("out", "grad_input"):
            if (out := kwargs.get(name)) is not None and _is_view(out):
                return out.copy_(func(*args, **{**kwargs, name: _whole(out)}))
        name = func.__name__
        in_place = name.endswith("_") and not name.endswith("__") and name != "copy_"
        if in_place and _is_view(view := args[0]):
            return view.copy_(func(_whole(view), *args[1:], **kwargs))
        return func(*args, **kwargs)


def safe_writes(like: Tensor) -> AbstractContextManager[Any]:
    """Return a context in which views on ``like``'s device can be written."""
    return WriteByCopy() if like.is_mps else nullcontext()
