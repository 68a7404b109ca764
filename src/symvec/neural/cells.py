"""The recurrent cells, written as their equations are. For speed, use torch's own."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from symvec.core import InputError


class LSTMStep(NamedTuple):
    """The hidden state ``h``, the cell state ``c``, three gates and the candidate cell state."""

    h: Tensor
    c: Tensor
    forget: Tensor
    input: Tensor
    output: Tensor
    proposal: Tensor

    @property
    def candidate(self) -> Tensor:
        """The candidate cell state, by its usual name."""
        return self.proposal


class RNNCell(nn.Module):
    r"""The plain recurrent cell, :math:`h_t = \tanh(W [h_{t-1}; x_t] + b)`.

    ``x`` has shape ``(..., input_dim)`` and ``h`` has shape ``(..., dim)``.

    >>> cell = RNNCell(input_dim=3, dim=2)
    >>> cell.read(torch.ones(5, 3)).shape
    torch.Size([5, 2])
    """

    def __init__(self, input_dim: int, dim: int) -> None:
        super().__init__()
        self.dim = dim
        self.layer = nn.Linear(dim + input_dim, dim)

    def forward(self, x: Tensor, h: Tensor) -> Tensor:
        """Take one step."""
        return torch.tanh(self.layer(torch.cat([h, x], dim=-1)))

    def read(self, sequence: Tensor) -> Tensor:
        """Return the state after each of the ``(steps, ..., input_dim)`` inputs, from zero."""
        h = _start(sequence, self.dim)
        states = []
        for x in sequence:
            h = self(x, h)
            states.append(h)
        return torch.stack(states)

    @classmethod
    def from_torch(cls, network: nn.RNN) -> "RNNCell":
        """Copy the weights of a one-layer, one-way ``torch.nn.RNN``."""
        weight, bias = _joined(network, "RNN_TANH")
        cell = cls(network.input_size, network.hidden_size).to(weight)
        cell.layer.load_state_dict({"weight": weight, "bias": bias})
        return cell


class LSTMCell(nn.Module):
    r"""The long short-term memory cell. With :math:`z = [h_{t-1}; x_t]`,

    .. math::
        f, i, o &= \sigma(W_f z + b_f),\ \sigma(W_i z + b_i),\ \sigma(W_o z + b_o) \\
        c_t &= f \odot c_{t-1} + i \odot \tanh(W_c z + b_c) \\
        h_t &= o \odot \tanh(c_t)

    ``x`` has shape ``(..., input_dim)``. A step returns a named tuple of ``h``, ``c``,
    ``forget``, ``input``, ``output`` and ``candidate``, each of shape ``(..., dim)``.
    The candidate cell state and its layer are stored under the name ``proposal``.

    >>> steps = LSTMCell(input_dim=3, dim=2).read(torch.ones(5, 3))
    >>> steps.h.shape, bool((steps.forget < 1).all())
    (torch.Size([5, 2]), True)
    """

    def __init__(self, input_dim: int, dim: int) -> None:
        super().__init__()
        self.dim = dim
        self.forget = nn.Linear(dim + input_dim, dim)
        self.input = nn.Linear(dim + input_dim, dim)
        self.output = nn.Linear(dim + input_dim, dim)
        self.proposal = nn.Linear(dim + input_dim, dim)

    @property
    def candidate(self) -> nn.Linear:
        """The layer that computes the candidate cell state."""
        return self.proposal

    def forward(self, x: Tensor, h: Tensor, c: Tensor) -> LSTMStep:
        """Take one step."""
        z = torch.cat([h, x], dim=-1)
        f = torch.sigmoid(self.forget(z))
        i = torch.sigmoid(self.input(z))
        o = torch.sigmoid(self.output(z))
        candidate = torch.tanh(self.candidate(z))
        c = f * c + i * candidate
        h = o * torch.tanh(c)
        return LSTMStep(h, c, f, i, o, candidate)

    def read(self, sequence: Tensor) -> LSTMStep:
        """Return the steps over ``(steps, ..., input_dim)`` inputs, from zero, stacked."""
        h = c = _start(sequence, self.dim)
        steps = []
        for x in sequence:
            step = self(x, h, c)
            steps.append(step)
            h, c = step.h, step.c
        return LSTMStep(*(torch.stack(part) for part in zip(*steps, strict=True)))

    @classmethod
    def from_torch(cls, network: nn.LSTM) -> "LSTMCell":
        """Copy the weights of a one-layer, one-way ``torch.nn.LSTM``, which hides its gates."""
        weight, bias = _joined(network, "LSTM")
        cell = cls(network.input_size, network.hidden_size).to(weight)
        in_torch_order = [cell.input, cell.forget, cell.candidate, cell.output]
        for layer, w, b in zip(in_torch_order, weight.chunk(4), bias.chunk(4), strict=True):
            layer.load_state_dict({"weight": w, "bias": b})
        return cell


def _start(sequence: Tensor, dim: int) -> Tensor:
    if sequence.ndim < 2 or not len(sequence):
        shape = tuple(sequence.shape)
        raise InputError(f"a sequence needs one or more steps, each a vector, not shape {shape}")
    return sequence.new_zeros(*sequence.shape[1:-1], dim)


def _joined(network: nn.RNNBase, mode: str) -> tuple[Tensor, Tensor]:
    """Put torch's two matrices side by side, and add its two biases."""
    if network.mode != mode:
        raise InputError(f"this cell is torch's {mode}, but the network is its {network.mode}")
    if network.num_layers > 1 or network.bidirectional or network.proj_size:
        raise InputError("a cell holds one layer, in one direction, with no projection")
    stored = network.state_dict()
    weight = torch.cat([stored["weight_hh_l0"], stored["weight_ih_l0"]], dim=1)
    if not network.bias:
        return weight, weight.new_zeros(len(weight))
    return weight, stored["bias_hh_l0"] + stored["bias_ih_l0"]
