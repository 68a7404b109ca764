"""The contenders of the Tree-LSTM benchmark, each ready to take one step on one batch."""

import importlib.util
from collections.abc import Callable, Sequence
from functools import partial

import torch
import treelstm
from tree_baselines import binary_by_autograd, recursive

from symvec.core import BinaryTree
from symvec.neural import BinaryTreeLSTM, ChildSumTreeLSTM, Forest, TreeLSTM, lay_out
from symvec.neural.tree_lstm.levels import Shape

HAS_DYNET = importlib.util.find_spec("dynet") is not None
INPUT = 300
# Computes the roots of one prepared batch, or goes backward as well and returns nothing.
Step = Callable[[], torch.Tensor | None]


def peer_like(cell: ChildSumTreeLSTM) -> treelstm.TreeLSTM:
    """Return PyPI's ``pytorch-tree-lstm`` with our cell's weights."""
    peer = treelstm.TreeLSTM(*cell.w_f.shape)
    ours = {"W_iou": cell.w_iou, "U_iou": cell.u_iou, "W_f": cell.w_f, "U_f": cell.u_f}
    weights = {f"{name}.weight": weight.T for name, weight in ours.items()}
    peer.load_state_dict({**weights, "W_iou.bias": cell.b_iou, "W_f.bias": cell.b_f})
    return peer


class Contenders:
    """Each method prepares one batch and returns the step that is timed."""

    def __init__(self, hidden: int) -> None:
        torch.manual_seed(0)
        self.cell, self.binary = ChildSumTreeLSTM(INPUT, hidden), BinaryTreeLSTM(INPUT, hidden)
        self.other, self.rnn = peer_like(self.cell), torch.nn.LSTM(INPUT, hidden)
        self.summing, self.ordered = TreeLSTM(INPUT, hidden), TreeLSTM(INPUT, hidden, arity=2)
        self.summing.up[0].load_state_dict(self.cell.state_dict())
        self.ordered.up[0].load_state_dict(self.binary.state_dict(), strict=False)
        self.modules = torch.nn.ModuleList(vars(self).values())
        if HAS_DYNET:
            from tree_dynet import DynetCell

            self.in_dynet = DynetCell(self.binary)

    def symvec(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        x, levels = torch.cat(xs), lay_out(shapes)
        return lambda: self.cell(x, levels)[levels.roots]

    def bfloat16(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        return torch.autocast("cpu", torch.bfloat16)(self.symvec(shapes, xs))

    def layer(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        x, forest = torch.cat(xs), Forest(map(_as_tree, shapes))
        return lambda: self.summing(x, forest)[0][forest.roots]

    def peer(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        keys = ("features", "node_order", "adjacency_list", "edge_order")
        trees = [
            (x, *map(torch.from_numpy, (s.heights, s.edges, s.heights[s.edges[:, 0]])))
            for s, x in zip(shapes, xs, strict=True)
        ]
        batch = treelstm.batch_tree_input([dict(zip(keys, tree, strict=True)) for tree in trees])
        roots = torch.tensor(batch["tree_sizes"]).cumsum(0) - 1
        return lambda: self.other(*(batch[key] for key in keys))[0][roots]

    def recursive(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        trees = list(zip(xs, shapes, strict=True))
        return lambda: torch.stack([recursive(self.cell, x, s)[s.root] for x, s in trees])

    def lstm(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        packed = torch.nn.utils.rnn.pack_sequence(_words(shapes, xs), enforce_sorted=False)
        return lambda: self.rnn(packed)[1][0][0]

    def binary_symvec(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        x, levels = torch.cat(_words(shapes, xs)), lay_out(shapes)
        return lambda: self.binary(x, levels)[levels.roots]

    def binary_layer(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        x, forest = torch.cat(xs), Forest(map(_as_tree, shapes))
        x[forest.parents[forest.parents >= 0]] = 0
        return lambda: self.ordered(x, forest)[0][forest.roots]

    def dynet(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        def both_ways() -> None:
            self.in_dynet.step(shapes, _words(shapes, xs))

        return both_ways

    def binary_autograd(self, shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> Step:
        x, levels = torch.cat(_words(shapes, xs)), lay_out(shapes)
        return lambda: binary_by_autograd(self.binary, x, levels)[levels.roots]

    def run(self, step: Step) -> None:
        self.modules.zero_grad()
        if (roots := step()) is not None:
            roots.square().sum().backward()

    def check(self, shapes: Sequence[Shape]) -> None:
        """Stop unless the contenders that compute one function agree, in gradients too."""
        xs, close = inputs(shapes), partial(torch.testing.assert_close, atol=1e-4, rtol=1e-3)

        def outcome(name: str, weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
            roots = getattr(self, name)(shapes, xs)()
            return roots, torch.autograd.grad(roots.square().sum(), weight)[0]

        ours = outcome("symvec", self.cell.u_f)
        roots, gradient = outcome("peer", self.other.U_f.weight)
        close(ours, (roots, gradient.T))
        close(ours, outcome("recursive", self.cell.u_f))
        close(ours, outcome("layer", self.summing.up[0].u_f))
        close(ours, outcome("bfloat16", self.cell.u_f), atol=0.02, rtol=0.02)
        ours = outcome("binary_symvec", self.binary.u_f)
        close(ours, outcome("binary_autograd", self.binary.u_f))
        close(ours, outcome("binary_layer", self.ordered.up[0].u_f))
        if HAS_DYNET:
            found = self.in_dynet.step(shapes, _words(shapes, xs)), self.in_dynet.forget_gradient()
            close(ours, tuple(map(torch.tensor, found)), check_dtype=False)


def inputs(shapes: Sequence[Shape]) -> list[torch.Tensor]:
    return [torch.randn(len(shape.heights), INPUT) for shape in shapes]


def _words(shapes: Sequence[Shape], xs: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    return [x[: shape.words] for shape, x in zip(shapes, xs, strict=True)]


def _as_tree(shape: Shape) -> BinaryTree:
    return BinaryTree([""] * shape.words, shape.edges[:, 1].reshape(-1, 2).tolist())
