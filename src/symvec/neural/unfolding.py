"""The unfolding recursive autoencoder: a recursive network trained to give its words back."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from symvec.core import BinaryTree, InputError
from symvec.neural.recursive import RecursiveNetwork, checked_levels, downward, upward
from symvec.neural.tree_lstm.levels import lay_out


class UnfoldingAutoencoder(RecursiveNetwork):
    r"""A recursive network with a decoder that splits a vector in two, down to the words.

    .. math:: p = \tanh(W [u; v] + b), \qquad [u'; v'] = \tanh(W' p + b')

    Parents are scaled to length 1, so give it word vectors of length 1 as well. ``encode``
    returns ``(trees, dim)``, and ``decode`` returns ``(words, dim)``. Decoding needs each tree's
    shape, which the vector is not asked to hold; it does not look at the tree's words.

    >>> from symvec.core import chain
    >>> trees, vectors = [chain(["a", "dog", "barks"])], torch.eye(3, 8)
    >>> network = UnfoldingAutoencoder(dim=8)
    >>> network.decode(trees, network.encode(trees, vectors)).shape
    torch.Size([3, 8])
    >>> network.loss(trees, vectors).backward()
    """

    def __init__(self, dim: int) -> None:
        super().__init__(dim)
        self.decoder = nn.Linear(dim, 2 * dim)
        with torch.no_grad():  # at first, splitting undoes joining as far as it can
            self.decoder.weight.copy_(nn.init.orthogonal_(self.layer.weight).T)
            self.layer.bias.zero_()
            self.decoder.bias.zero_()

    def join(self, u: Tensor, v: Tensor) -> Tensor:
        """Return the parents of ``u`` and ``v``, at length 1."""
        return nn.functional.normalize(super().join(u, v), dim=-1)

    def decode(self, trees: Sequence[BinaryTree], roots: Tensor) -> Tensor:
        """Unfold each root along its tree, into one vector for each word."""
        if not trees or roots.shape != (len(trees), self.dim):
            shape = tuple(roots.shape)
            raise InputError(f"{len(trees)} trees need {self.dim} numbers each, not shape {shape}")
        levels = lay_out(trees, roots.device)
        words, guesses = downward(levels, levels.roots, roots, self.decoder)
        return guesses[words.argsort()]

    def loss(self, trees: Sequence[BinaryTree], vectors: Tensor, every_node: bool = True) -> Tensor:
        """Return the mean squared distance between a word's vector and its reconstruction.

        Every inner node is unfolded, so a word counts once for each node above it, and the
        work is the words times their depth. Without ``every_node`` only the roots are.
        """
        levels = checked_levels(trees, vectors, self.dim)
        states = upward(levels, vectors, self.join)
        inner = torch.arange(len(vectors), len(states), device=vectors.device)
        starts = inner if every_node and len(inner) else levels.roots
        words, guesses = downward(levels, starts, states[starts], self.decoder)
        return (guesses - vectors[words]).square().sum(dim=-1).mean()
