"""The paper's sentence networks: each maps a batch to one vector a sentence."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence

from symvec.encoders.architecture import Architecture
from symvec.encoders.sentences import Batch, Structure
from symvec.neural.recursive import downward
from symvec.neural.tree_lstm.cells import BinaryTreeLSTM, ChildSumTreeLSTM
from symvec.neural.tree_lstm.levels import Levels
from symvec.syntax.word_lookup import respelt


def sum_by(values: Tensor, owners: Tensor, count: int) -> Tensor:
    """Add up the rows of ``values`` that have the same owner."""
    return values.new_zeros(count, values.shape[1]).index_add(0, owners, values)


def mean_by(values: Tensor, owners: Tensor, batch: Batch) -> Tensor:
    """Average the rows of each sentence, which has one for each word."""
    lengths = torch.tensor(batch.lengths, device=values.device)
    return sum_by(values, owners, len(lengths)) / lengths[:, None]


class Network(nn.Module):
    """What all networks share: how words come in."""

    structure: Structure = "words"
    scale: Tensor

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        self.size = architecture.dim
        self.register_buffer("scale", torch.ones(()))  # brings any table to a size that suits gates
        if words := architecture.learned_words:
            self.learned = nn.Embedding(len(words) + 1, architecture.dim, padding_idx=0)
            self.learned.weight.data *= 0.1
            places = respelt(words) | {word: place for place, word in enumerate(words)}
            self._rows = {word: place + 1 for word, place in places.items()}

    def inputs(self, batch: Batch) -> Tensor:
        """Return the vectors that the network reads."""
        if not self.architecture.learned_words:
            return batch.x * self.scale
        rows = [self._rows.get(word.lower(), 0) for word in batch.words()]
        return self.learned(torch.tensor(rows, device=batch.x.device))

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor | None]:
        """Return the guess at the headword's vector, and the backward link's error if any."""
        return self(batch), None


class Mean(Network):
    """The mean of the word vectors: the control, with nothing to learn."""

    structure: Structure = "bag"

    def forward(self, batch: Batch) -> Tensor:
        return mean_by(self.inputs(batch), batch.owners, batch)


class LinearBag(Mean):
    """DictRep's bag of words: one linear map of the mean, starting as the identity."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__(architecture)
        self.map = nn.Parameter(torch.eye(architecture.dim))

    def forward(self, batch: Batch) -> Tensor:
        return super().forward(batch) @ self.map


class Recurrent(Network):
    """DictRep's RNN: an LSTM, and a non-linear layer on its last state."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__(architecture)
        self.lstm = nn.LSTM(architecture.dim, architecture.hidden, batch_first=True)
        self.output = nn.Linear(architecture.hidden, architecture.dim)

    def forward(self, batch: Batch) -> Tensor:
        lengths = torch.tensor(batch.lengths)
        filled = (torch.arange(max(batch.lengths)) < lengths[:, None]).to(batch.x.device)
        padded = batch.x.new_zeros(*filled.shape, self.size)
        padded = padded.index_put((filled,), self.inputs(batch))
        packed = pack_padded_sequence(padded, lengths, batch_first=True, enforce_sorted=False)
        _, (last_state, _) = self.lstm(packed)
        return self.output(last_state[0]).tanh()


class BackwardLink(nn.Module):
    """A pass from the root down: [d_1; d_2] = tanh(W d + b), and a leaf's d predicts its word."""

    def __init__(self, hidden: int, dim: int) -> None:
        super().__init__()
        self.split = nn.Linear(hidden, 2 * hidden)
        self.word = nn.Linear(hidden, dim)

    def forward(self, roots: Tensor, levels: Levels) -> Tensor:
        """Return a vector for each word, in order, made from the roots' states alone."""
        words, states = downward(levels, levels.roots, roots, self.split)
        return self.word(states.index_select(0, words.argsort()))


class TreeDict(Network):
    """The paper's model: a Tree-LSTM, and a non-linear layer on the root's state."""

    structure: Structure = "binary"
    cell_type: type[BinaryTreeLSTM | ChildSumTreeLSTM] = BinaryTreeLSTM

    def __init__(self, architecture: Architecture) -> None:
        super().__init__(architecture)
        self.cell = self.cell_type(architecture.dim, architecture.hidden)
        self.output = nn.Linear(architecture.hidden, architecture.dim)
        if architecture.backward_link:
            self.link = BackwardLink(architecture.hidden, architecture.dim)

    def _roots(self, batch: Batch) -> Tensor:
        assert batch.levels is not None
        return self.cell(self.inputs(batch), batch.levels).index_select(0, batch.levels.roots)

    def forward(self, batch: Batch) -> Tensor:
        return self.output(self._roots(batch)).tanh()

    def nodes(self, batch: Batch) -> Tensor:
        """Return a vector for every node, tree after tree, as if each were a root."""
        assert batch.levels is not None
        return self.output(self.cell(self.inputs(batch), batch.levels)[batch.levels.rows]).tanh()

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor | None]:
        roots = self._roots(batch)
        error = None
        if self.architecture.backward_link:
            errors = 1 - F.cosine_similarity(self.link(roots, batch.levels), batch.x)
            lengths = torch.tensor(batch.lengths, device=roots.device)
            error = (errors / lengths[batch.owners]).sum() / len(lengths)
        return self.output(roots).tanh(), error


class ChainDict(TreeDict):
    """The same cell over a chain that runs from left to right."""

    structure: Structure = "chain"


class ChildSumDict(TreeDict):
    """The child-sum cell over the dependency tree as it is."""

    structure: Structure = "dependency"
    cell_type = ChildSumTreeLSTM
