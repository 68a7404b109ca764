"""The two cells of Tai et al. (2015) as the encoders use them: on ``Levels``, in its row order."""

from typing import Any

import torch
from torch import Tensor, nn

from symvec.core import InputError
from symvec.neural.tree_lstm.engine import Sweep
from symvec.neural.tree_lstm.levels import Levels
from symvec.neural.tree_lstm.plan import Plan


def _new_weight(rows: int, columns: int) -> nn.Parameter:
    """Return a random matrix that neither swells nor shrinks its input much."""
    return nn.Parameter(torch.empty(rows, columns).uniform_(-(rows**-0.5), rows**-0.5))


class Cell(nn.Module):
    """The weights of a cell that reads ``arity`` states side by side."""

    def __init__(self, input_size: int, hidden_size: int, arity: int, inner_inputs: bool) -> None:
        super().__init__()
        width = arity * hidden_size
        self.w_iou = _new_weight(input_size, 3 * hidden_size)
        if inner_inputs:
            self.w_f = _new_weight(input_size, hidden_size)
        self.u_iou = _new_weight(width, 3 * hidden_size)
        self.u_f = _new_weight(width, width)
        self.b_iou = nn.Parameter(torch.zeros(3 * hidden_size))
        self.b_f = nn.Parameter(torch.ones(width))  # begin by remembering

    def sweep(self, x: Tensor, layout: Levels | Plan) -> Any:
        """Run the engine with these weights."""
        w_f = getattr(self, "w_f", None)
        return Sweep.apply(layout, x, self.w_iou, w_f, self.u_iou, self.u_f, self.b_iou, self.b_f)


class BinaryTreeLSTM(Cell):
    """Words at the leaves; each inner node has a forget gate for each of its two children.

    ``forward(x, levels)`` takes the word vectors (words, input_size), sentence after
    sentence, and returns the state ``h`` (rows, hidden_size) of every row of ``levels``.

    >>> from symvec.core import chain
    >>> from symvec.neural import lay_out
    >>> levels = lay_out([chain(["a", "dog", "barks"]), chain(["hush"])])
    >>> BinaryTreeLSTM(8, 5)(torch.randn(4, 8), levels)[levels.roots].shape
    torch.Size([2, 5])
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__(input_size, hidden_size, arity=2, inner_inputs=False)

    def forward(self, x: Tensor, levels: Levels) -> Tensor:
        """Return the state of every node."""
        if not levels.binary or len(x) != levels.node_counts[0]:
            raise InputError("the binary cell takes binary trees, and one vector for each leaf")
        return self.sweep(x, levels)


class ChildSumTreeLSTM(Cell):
    """An input at every node, and any number of children, whose states are added up.

    ``forward(x, levels)`` takes the nodes' vectors (nodes, input_size), tree after tree, and
    returns the state ``h`` (rows, hidden_size) of every row of ``levels``.

    >>> from symvec.core import DependencyTree
    >>> from symvec.neural import lay_out
    >>> levels = lay_out([DependencyTree(["cows", "eat", "hay"], [2, 0, 2])])
    >>> ChildSumTreeLSTM(8, 5)(torch.randn(3, 8), levels)[levels.roots].shape
    torch.Size([1, 5])
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__(input_size, hidden_size, arity=1, inner_inputs=True)

    def forward(self, x: Tensor, levels: Levels) -> Tensor:
        """Return the state of every node."""
        if len(x) != len(levels.nodes):
            raise InputError("the child-sum cell takes one vector for each node")
        return self.sweep(x, levels)
