"""A batch of trees of any kind, as the ``TreeLSTM`` layer reads it."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

from symvec.core import BinaryTree, DependencyTree, InputError, Tree
from symvec.neural.tree_lstm.levels import Shape, lay_out, shape_of
from symvec.neural.tree_lstm.plan import Plan, ordered_plan, plain_plan

Parents = Sequence[int] | np.ndarray | Tensor


def _parents_in_postorder(tree: Tree) -> list[int]:
    nodes = tree.postorder()
    parents, waiting = [-1] * len(nodes), list[int]()
    for number, node in enumerate(nodes):
        for _ in node.children:
            parents[waiting.pop()] = number
        waiting.append(number)
    return parents


def _checked(tree: Parents) -> np.ndarray:
    wanted = "a tree is a list of whole numbers, each node's parent, as in Forest([[1, -1, 1]])"
    try:
        parents = np.asarray(tree.tolist() if isinstance(tree, Tensor) else tree)
    except ValueError:
        raise InputError(wanted) from None
    if not parents.size:
        raise InputError("it has no nodes")
    if parents.ndim != 1 or parents.dtype.kind not in "iu":
        raise InputError(wanted)
    if parents.min() < -1 or parents.max() >= len(parents):
        node = ((parents < -1) | (parents >= len(parents))).argmax()
        cause = f"node {node} has parent {parents[node]}"
        raise InputError(f"{cause}, but the nodes are 0 to {len(parents) - 1}, and a root has -1")
    return parents.astype(np.int64)


def _shape_from(parents: np.ndarray) -> Shape:
    """Find the heights from the leaves up. Nodes that are never reached lie on a cycle."""
    children = np.flatnonzero(parents >= 0)
    if (roots := len(parents) - len(children)) > 1:
        raise InputError(f"a tree has one root, but {roots} nodes have parent -1")
    waiting = np.bincount(parents[children], minlength=len(parents)).tolist()
    above, heights = parents.tolist(), [0] * len(parents)
    ready = [node for node, count in enumerate(waiting) if not count]
    for node in ready:
        if (parent := above[node]) >= 0:
            waiting[parent] -= 1
            if not waiting[parent]:  # nodes are ready in order of height: this child is the highest
                heights[parent] = heights[node] + 1
                ready.append(parent)
    if len(ready) < len(parents):
        hint = "" if roots else " (no node has parent -1, which marks the root)"
        raise InputError(f"node {np.flatnonzero(waiting)[0]} is on a cycle{hint}")
    edges = np.stack([parents[children], children], axis=1)
    return Shape(np.array(heights), edges, ready[-1], len(parents))


def _shape(tree: Parents | DependencyTree | BinaryTree | Tree, number: int) -> Shape:
    try:
        if isinstance(tree, DependencyTree | BinaryTree):
            return shape_of(tree)
        return _shape_from(
            _checked(_parents_in_postorder(tree) if isinstance(tree, Tree) else tree)
        )
    except InputError as error:
        raise InputError(f"tree {number}: {error.cause}") from None


def _upside_down(shape: Shape) -> Shape:
    """Turn the edges round, so that a node's level is its depth."""
    depths = [0] * len(shape.heights)
    for parent, child in shape.edges[np.argsort(-shape.heights[shape.edges[:, 0]])].tolist():
        depths[child] = depths[parent] + 1
    return shape._replace(heights=np.array(depths), edges=shape.edges[:, ::-1])


class Forest:
    """A batch of trees of any size, whose nodes are numbered on from one tree to the next.

    A tree is a list, array or tensor of each node's parent, counting from 0 within that tree,
    with -1 for the root. Siblings stand in the order of their numbers. It can also be one of
    this package's trees:

    - a ``DependencyTree``, whose nodes are its words;
    - a ``BinaryTree``, whose nodes are its words and then its merges;
    - a ``Tree``, whose nodes are those of ``postorder()``.

    A forest can be made in a ``DataLoader``'s collate function. An empty tree, a cycle or a
    second root is an ``InputError``.

    Attributes:
        roots: the number of each tree's root.
        parents: the number of each node's parent, or -1.
        owners: the tree that each node is in.
        sizes: how many nodes each tree has, as ``Tensor.split`` takes them.

    >>> forest = Forest([[1, -1, 1], [-1, 0, 0]])
    >>> forest.roots, forest.parents
    (tensor([1, 3]), tensor([ 1, -1,  1, -1,  3,  3]))
    """

    def __init__(self, trees: Iterable[Parents | DependencyTree | BinaryTree | Tree]) -> None:
        if isinstance(trees, DependencyTree | BinaryTree | Tree):
            raise InputError("a forest takes a list of trees: for one, write Forest([tree])")
        self._shapes = [_shape(tree, number) for number, tree in enumerate(trees)]
        if not self._shapes:
            raise InputError("a forest needs at least one tree")
        self._plans: dict[tuple[int | None, bool, torch.device], Plan] = {}
        self.sizes = [len(shape.heights) for shape in self._shapes]
        sizes = np.array(self.sizes)
        starts = sizes.cumsum() - sizes
        edges = np.concatenate([shape.edges for shape in self._shapes])
        edges += starts.repeat(sizes - 1)[:, None]
        parents = np.full(sizes.sum(), -1)
        parents[edges[:, 1]] = edges[:, 0]
        self._child_counts = np.bincount(edges[:, 0], minlength=len(parents))
        self.parents = torch.from_numpy(parents)
        self.roots = torch.from_numpy(np.flatnonzero(parents < 0))
        self.owners = torch.from_numpy(np.arange(len(sizes)).repeat(sizes))

    def to(self, device: torch.device | str | int, non_blocking: bool = False) -> Forest:
        """Return the same forest with its tensors on ``device``.

        >>> Forest([[-1, 0]]).to("meta").roots.device
        device(type='meta')
        """
        moved = copy.copy(self)
        for name in ("parents", "roots", "owners"):
            setattr(moved, name, getattr(self, name).to(device, non_blocking=non_blocking))
        return moved

    def __len__(self) -> int:
        return len(self.sizes)

    def __repr__(self) -> str:
        return f"<Forest of {len(self):,} trees, {sum(self.sizes):,} nodes>"

    def _check_arity(self, arity: int) -> None:
        node = int(self._child_counts.argmax())
        if (count := self._child_counts[node]) > arity:
            tree = int(np.cumsum(self.sizes).searchsorted(node, side="right"))
            place = f"tree {tree}: node {node - sum(self.sizes[:tree])}"
            raise InputError(f"{place} has {count} children, but the layer's arity is {arity}")


def plan_for(forest: Forest, arity: int | None, down: bool, device: torch.device) -> Plan:
    """Return the order of work for one pass. The forest keeps it for the next layer or epoch."""
    if (key := (arity, down, device)) not in forest._plans:
        if arity is not None and not down:
            forest._check_arity(arity)
        shapes = [_upside_down(shape) for shape in forest._shapes] if down else forest._shapes
        levels = lay_out(shapes)
        plan = plain_plan(levels) if arity is None else ordered_plan(levels, arity)
        forest._plans[key] = plan.to(device)
    return forest._plans[key]
