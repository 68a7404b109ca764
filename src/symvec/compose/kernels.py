"""The exact tree kernel of Collins and Duffy (2002)."""

from collections.abc import Iterable

import numpy as np

from symvec.compose.inputs import AnyTree, check_finite, labelled
from symvec.core import Tree
from symvec.core.checks import check_many, check_positive
from symvec.words.spelling import plain_spelling

Production = tuple[str, ...]  # a node's label, then its children's
MOST_CHILDREN = 1600  # about as many as float64 holds at the default decay


def production(node: Tree) -> Production:
    """Return the grammar rule that a node applies, with its labels normalised."""
    return tuple([plain_spelling(part.label) for part in (node, *node.children)])


class _Forest:
    """The inner nodes of many trees, grouped by production: only nodes of one group can match.

    A node is known by its group and its place in that group. Words have the group -1.
    """

    def __init__(self, trees: list[Tree]) -> None:
        self.size = len(trees)
        self.groups: dict[Production, int] = {}
        owners: list[list[int]] = []
        children: list[list[list[tuple[int, int]]]] = []
        for number, tree in enumerate(trees):
            stack: list[tuple[int, int]] = []
            for node in tree.postorder():
                arity = len(node.children)
                if not arity:
                    stack.append((-1, 0))
                    continue
                group = self.groups.setdefault(production(node), len(owners))
                if group == len(owners):
                    owners.append([])
                    children.append([])
                children[group].append(stack[-arity:])
                stack[-arity:] = [(group, len(owners[group]))]
                owners[group].append(number)
        self._owners = [np.array(numbers) for numbers in owners]
        self._children = [np.array(nodes).transpose(1, 2, 0).copy() for nodes in children]

    def kernels(self, tree: Tree, decay: float) -> np.ndarray:
        """Return the kernel of one tree with each tree of the forest."""
        totals = np.zeros(self.size)
        stack: list[tuple[int, np.ndarray] | None] = []  # each node's delta with its whole group
        for node in tree.postorder():
            start = len(stack) - len(node.children)
            below = stack[start:]
            stack[start:] = [None]
            if not below or (group := self.groups.get(production(node))) is None:
                continue
            delta = np.full(len(self._owners[group]), float(decay))
            for child, (groups, places) in zip(below, self._children[group], strict=True):
                if child is not None:
                    same = groups == child[0]
                    delta[same] *= 1 + child[1][places[same]]
            np.add.at(totals, self._owners[group], delta)
            stack[-1] = (group, delta)
        return totals


def tree_kernel(t1: AnyTree, t2: AnyTree, decay: float = 0.4) -> float:
    r"""Count the fragments that two trees share, each weighted by ``decay`` for each of its rules.

    .. math:: K(T_1, T_2) = \sum_{n_1, n_2} \Delta(n_1, n_2), \qquad
              \Delta(n_1, n_2) = \lambda \prod_j \bigl(1 + \Delta(c_{1j}, c_{2j})\bigr)

    if the two nodes apply the same production, and :math:`\Delta = 0` if not. A dependency tree
    is read as its ``to_tree()``. The time is proportional to the number of such matching pairs.

    >>> cows = Tree("NP", [Tree("D", ["the"]), Tree("N", ["cows"])])
    >>> hay = Tree("NP", [Tree("D", ["the"]), Tree("N", ["hay"])])
    >>> tree_kernel(cows, hay, decay=1), tree_kernel(cows, cows, decay=1)
    (3.0, 6.0)
    """
    return float(tree_kernel_matrix([t1], [t2], decay)[0, 0])


def tree_kernel_matrix(
    trees: Iterable[AnyTree],
    others: Iterable[AnyTree] | None = None,
    decay: float = 0.4,
    normalize: bool = False,
) -> np.ndarray:
    r"""Return :func:`tree_kernel` for every pair, as a ``(len(trees), len(others))`` array.

    Each node meets all its matches at once, which is far quicker than a loop over pairs.
    ``others`` defaults to ``trees``. With ``normalize`` the entries are cosines,
    :math:`K(T_1, T_2) / \sqrt{K(T_1, T_1) K(T_2, T_2)}`, and 0 for a tree without fragments.

    >>> trees = [Tree("NP", [Tree("D", ["the"]), Tree("N", [noun])]) for noun in ("cows", "hay")]
    >>> tree_kernel_matrix(trees, decay=1, normalize=True).round(6).tolist()
    [[1.0, 0.5], [0.5, 1.0]]
    """
    check_positive(decay, "decay")
    check_many(trees, "trees")
    check_many(others, "trees")
    rows = [labelled(tree) for tree in trees]
    columns = rows if others is None else [labelled(tree) for tree in others]
    forest = _Forest(columns)
    matrix = np.zeros((len(rows), len(columns)))
    with np.errstate(over="ignore"):
        for row, tree in zip(matrix, rows, strict=True):
            row[:] = forest.kernels(tree, decay)
        check_finite(matrix, MOST_CHILDREN)
        if normalize:
            squares = (
                [matrix.diagonal()] * 2
                if others is None
                else [_with_themselves(side, decay) for side in (rows, columns)]
            )
            heights, widths = (np.sqrt(np.where(square > 0, square, 1)) for square in squares)
            matrix /= heights[:, None]
            matrix /= widths
    return matrix


def _with_themselves(trees: list[Tree], decay: float) -> np.ndarray:
    squares = np.array([_Forest([tree]).kernels(tree, decay)[0] for tree in trees])
    check_finite(squares, MOST_CHILDREN)
    return squares
