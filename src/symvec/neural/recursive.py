"""Recursive networks: one learned function joins two children, at every node of a binary tree."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from symvec.core import BinaryTree, InputError
from symvec.neural.tree_lstm.levels import Levels, lay_out


class RecursiveNetwork(nn.Module):
    r"""The recursive network, :math:`p = \tanh(W [u; v] + b)` for children :math:`u, v`.

    It takes binary trees and the ``(words, dim)`` vectors of their words, tree after tree.
    It returns ``(nodes, dim)``: tree after tree, each in its own numbering, so with its root last.
    :math:`W` starts near the mean of the two children.

    >>> from symvec.core import chain
    >>> trees = [chain(["a", "dog", "barks"]), chain(["hello"])]
    >>> network, vectors = RecursiveNetwork(dim=4), torch.ones(4, 4)
    >>> network(trees, vectors).shape, network.encode(trees, vectors).shape
    (torch.Size([6, 4]), torch.Size([2, 4]))
    """

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.dim = dim
        self.layer = _near_mean(dim)

    def join(self, u: Tensor, v: Tensor) -> Tensor:
        """Return the parents of the left children ``u`` and the right children ``v``."""
        return torch.tanh(self.layer(torch.cat([u, v], dim=-1)))

    def forward(self, trees: Sequence[BinaryTree], vectors: Tensor) -> Tensor:
        """Return the vector of every node."""
        levels = checked_levels(trees, vectors, self.dim)
        return upward(levels, vectors, self.join)[levels.rows]

    def encode(self, trees: Sequence[BinaryTree], vectors: Tensor) -> Tensor:
        """Return the vector of each root, ``(trees, dim)``."""
        levels = checked_levels(trees, vectors, self.dim)
        return upward(levels, vectors, self.join)[levels.roots]


class MatrixVectorNetwork(nn.Module):
    r"""The matrix-vector network, in which each child's matrix changes its sibling's vector.

    Children :math:`(u, U)` and :math:`(v, V)` have the parent

    .. math:: p = \tanh(W [V u; U v] + b), \qquad P = W_M [U; V].

    It takes binary trees and their words' ``(words, dim)`` vectors and ``(words, dim, dim)``
    matrices, and returns those of all nodes, in the order of :class:`RecursiveNetwork`.
    :math:`W_M` starts as the mean of the two matrices, so that identities stay identities.

    >>> from symvec.core import chain
    >>> network, identities = MatrixVectorNetwork(dim=4), torch.eye(4).expand(2, 4, 4)
    >>> vectors, matrices = network([chain(["not", "bad"])], torch.ones(2, 4), identities)
    >>> vectors.shape, torch.equal(matrices[-1], torch.eye(4))
    (torch.Size([3, 4]), True)
    """

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.dim = dim
        self.layer = _near_mean(dim)
        self.mix = nn.Parameter(torch.eye(dim).repeat(1, 2) / 2)

    def forward(
        self, trees: Sequence[BinaryTree], vectors: Tensor, matrices: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Return the vector and the matrix of every node."""
        levels = checked_levels(trees, vectors, self.dim)
        wanted = (*vectors.shape, self.dim)
        if matrices.shape != wanted:
            raise InputError(f"the matrices need shape {wanted}, not {tuple(matrices.shape)}")
        leaves = torch.cat([vectors[:, None], matrices], dim=1)
        nodes = upward(levels, leaves, self._join)[levels.rows]
        return nodes[:, 0], nodes[:, 1:]

    def _join(self, left: Tensor, right: Tensor) -> Tensor:
        """Join nodes that hold their vector in row 0 and their matrix below it."""
        u, U = left.split([1, self.dim], dim=1)
        v, V = right.split([1, self.dim], dim=1)
        modified = torch.cat([(V * u).sum(-1), (U * v).sum(-1)], dim=-1)
        p = torch.tanh(self.layer(modified))
        P = self.mix @ torch.cat([U, V], dim=1)
        return torch.cat([p[:, None], P], dim=1)


def _near_mean(dim: int) -> nn.Linear:
    layer = nn.Linear(2 * dim, dim)
    with torch.no_grad():
        layer.weight += torch.eye(dim).repeat(1, 2) / 2
    return layer


def checked_levels(trees: Sequence[BinaryTree], vectors: Tensor, dim: int) -> Levels:
    """Lay binary trees out, making sure that each word has one vector."""
    if not trees:
        raise InputError("a batch needs at least one tree")
    if not all(isinstance(tree, BinaryTree) for tree in trees):
        raise InputError("a recursive network reads binary trees: see symvec.core.binarize")
    levels = lay_out(trees, vectors.device)
    wanted = (levels.node_counts[0], dim)
    if vectors.shape != wanted:
        raise InputError(f"the word vectors need shape {wanted}, not {tuple(vectors.shape)}")
    return levels


def upward(levels: Levels, leaves: Tensor, join: Callable[[Tensor, Tensor], Tensor]) -> Tensor:
    """Return the state of every row, calling ``join(left, right)`` once for each level.

    A level hands its states straight to the levels that will read them. Reading from one
    table of all states would cost that table's whole size at each level of the backward pass.
    """
    top = len(levels.node_counts)  # a level above all others, which takes the roots
    level_of_edge = torch.arange(top + 1).repeat_interleave(torch.tensor([*levels.edge_counts, 1]))
    inputs: list[list[tuple[Tensor, Tensor]]] = [[] for _ in range(top + 1)]
    states = [leaves]
    for level, slots in enumerate(levels.slots.cpu().split(levels.node_counts)):
        if level:
            edges, child_states = zip(*inputs[level], strict=True)
            children = torch.cat(child_states)[torch.cat(edges).argsort()]
            left, right = children.unflatten(0, (-1, 2)).unbind(1)
            states.append(join(left, right))
        slots, order = slots.sort()
        parent_levels, counts = level_of_edge[slots].unique_consecutive(return_counts=True)
        sizes = counts.tolist()
        groups = zip(slots.split(sizes), states[-1][order].split(sizes), strict=True)
        for parent_level, group in zip(parent_levels.tolist(), groups, strict=True):
            inputs[parent_level].append(group)
    return torch.cat(states)


def downward(
    levels: Levels, rows: Tensor, states: Tensor, split: nn.Module
) -> tuple[Tensor, Tensor]:
    """Split the states of some rows until only words are left; return their rows and states."""
    first_inner = levels.node_counts[0]
    below = levels.children.view(-1, 2)
    words, found = [], []
    while len(rows):
        inner = rows >= first_inner
        words.append(rows[~inner])
        found.append(states.index_select(0, (~inner).nonzero()[:, 0]))
        parents = states.index_select(0, inner.nonzero()[:, 0])
        rows = below[rows[inner] - first_inner].flatten()
        states = split(parents).tanh().view(-1, states.shape[1])
    return torch.cat(words), torch.cat(found)
