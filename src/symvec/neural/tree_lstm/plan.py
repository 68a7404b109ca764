"""The order of work for one pass of the engine: which rows each row reads, level by level."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from symvec.neural.tree_lstm.levels import Levels


class Plan(NamedTuple):
    """Rows sorted by level, and edges sorted by the row that reads along them.

    On the way up a row reads its children, and on the way down its parent.
    """

    node_counts: list[int]  # rows in each level
    edge_counts: list[int]  # edges that each level reads along
    ordered: bool  # what a row reads is set side by side, and not added up
    sources: Tensor  # (edges,) the row that is read; for a missing child, one past the last
    targets: Tensor  # (edges,) the row that reads
    places: Tensor  # (edges,) that row's place within its level
    nodes: Tensor  # (rows,) the node's number
    rows: Tensor  # (nodes,) the inverse of ``nodes``

    def to(self, device: torch.device) -> Plan:
        """Return the plan with its indices on ``device``, moved in one copy."""
        indices = self[3:]
        moved = torch.cat(indices).to(device).split([len(part) for part in indices])
        return Plan(*self[:3], *moved)


def plain_plan(levels: Levels, ordered: bool = False) -> Plan:
    """Read along the edges of ``levels`` as they are."""
    indices = (levels.children, levels.parents, levels.places, levels.nodes, levels.rows)
    return Plan(levels.node_counts, levels.edge_counts, ordered, *indices)


def ordered_plan(levels: Levels, arity: int) -> Plan:
    """Give each inner row ``arity`` edges. The missing children come last, and read zeros."""
    first, *counts = levels.node_counts
    parents = levels.parents.numpy()
    positions = np.arange(len(parents)) - parents.searchsorted(parents)
    sources = np.full((sum(counts), arity), len(levels.nodes))
    sources[parents - first, positions] = levels.children.numpy()
    targets = np.arange(first, len(levels.nodes)).repeat(arity)
    edge_counts = [0, *(arity * count for count in counts)]
    places = targets - np.cumsum([0, *levels.node_counts[:-1]]).repeat(edge_counts)
    edges = map(torch.from_numpy, (sources.ravel(), targets, places))
    indices = [*edges, levels.nodes, levels.rows]
    return Plan(levels.node_counts, edge_counts, True, *indices)
