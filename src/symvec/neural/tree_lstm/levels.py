"""Lay a batch of trees out level by level, so that one matrix product serves a whole level.

A node's level is its height: 0 for a leaf, else one more than its highest child. Nodes of
one level never depend on each other, whichever trees they are in.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from symvec.core import BinaryTree, DependencyTree, InputError


class Shape(NamedTuple):
    """One tree as arrays. Worked out once, it is reused in every epoch."""

    heights: np.ndarray  # (nodes,)
    edges: np.ndarray  # (nodes - 1, 2): parent and child, siblings from left to right
    root: int
    words: int  # the first so many nodes are the words


def shape_of(tree: BinaryTree | DependencyTree) -> Shape:
    """Number a tree's nodes as the tree itself does, and find their heights."""
    if not (count := len(tree.words)):
        raise InputError("a tree needs at least one word")
    heights = [0] * count
    if isinstance(tree, BinaryTree):
        edges = [(count + k, child) for k, pair in enumerate(tree.merges) for child in pair]
        for left, right in tree.merges:
            heights.append(max(heights[left], heights[right]) + 1)
        root = len(heights) - 1
    else:
        edges = [(head - 1, word) for word, head in enumerate(tree.heads) if head]
        for word in tree.bottom_up()[:-1]:
            head = tree.heads[word] - 1
            heights[head] = max(heights[head], heights[word] + 1)
        root = tree.root
    return Shape(np.array(heights), np.array(edges, dtype=np.int64).reshape(-1, 2), root, count)


@dataclass(frozen=True)
class Levels:
    """A batch with one *row* for each node, sorted by level, and its edges sorted by parent.

    Each level is then one run of rows and one run of edges. In binary trees the first rows
    are the words in their order, and the edges come in pairs, left child first.

    >>> levels = lay_out([DependencyTree(["cows", "eat", "hay"], [2, 0, 2])])
    >>> levels.nodes.tolist(), levels.children.tolist(), levels.parents.tolist()
    ([0, 2, 1], [0, 1], [2, 2])
    """

    node_counts: list[int]  # rows in each level
    edge_counts: list[int]  # edges that lead up into each level
    binary: bool  # every inner node has two children
    children: torch.Tensor  # (edges,) the child's row
    parents: torch.Tensor  # (edges,) the parent's row
    places: torch.Tensor  # (edges,) the parent's place within its level
    slots: torch.Tensor  # (rows,) the edge up to the parent; for a root, one past the last edge
    nodes: torch.Tensor  # (rows,) the node's number, counting on from tree to tree
    rows: torch.Tensor  # (rows,) the inverse of ``nodes``
    owners: torch.Tensor  # (rows,) the tree that the row belongs to
    roots: torch.Tensor  # (trees,) the root's row


def lay_out(
    trees: Sequence[BinaryTree | DependencyTree | Shape], device: torch.device | str = "cpu"
) -> Levels:
    """Sort the nodes of all the trees by level.

    >>> from symvec.core import chain
    >>> levels = lay_out([chain(["a", "dog", "barks"]), chain(["cats", "purr"])])
    >>> levels.node_counts, levels.children.tolist(), levels.roots.tolist()
    ([5, 2, 1], [0, 1, 3, 4, 5, 2], [7, 6])
    """
    shapes = [tree if isinstance(tree, Shape) else shape_of(tree) for tree in trees]
    sizes = np.array([len(shape.heights) for shape in shapes])
    starts = sizes.cumsum() - sizes
    heights = np.concatenate([shape.heights for shape in shapes])
    nodes = heights.argsort(kind="stable")
    rows = np.empty_like(nodes)
    rows[nodes] = np.arange(len(nodes))

    edges = np.concatenate([shape.edges for shape in shapes]) + starts.repeat(sizes - 1)[:, None]
    parents, children = rows[edges[rows[edges[:, 0]].argsort(kind="stable")].T]
    slots = np.full(len(nodes), len(edges))
    slots[children] = np.arange(len(edges))
    owners = np.arange(len(shapes)).repeat(sizes)[nodes]
    roots = rows[starts + [shape.root for shape in shapes]]

    node_counts = np.bincount(heights)
    edge_counts = np.bincount(heights[edges[:, 0]], minlength=len(node_counts))
    places = parents - (node_counts.cumsum() - node_counts).repeat(edge_counts)
    indices = (children, parents, places, slots, nodes, rows, owners, roots)
    tensors = torch.from_numpy(np.concatenate(indices)).to(device).split(list(map(len, indices)))
    binary = bool((np.bincount(parents)[node_counts[0] :] == 2).all())
    return Levels(node_counts.tolist(), edge_counts.tolist(), binary, *tensors)
