"""Stanza's part-of-speech tagger."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from symvec.core.batching import batches_by_length
from symvec.syntax.compact.layers import (
    LSTM,
    RESERVED,
    UNKNOWN,
    HighwayLSTM,
    Linear,
    Packing,
    Weights,
    halves,
    sigmoid,
    with_one,
)
from symvec.syntax.compact.products import Rounded, rounded
from symvec.syntax.parser_features import SPELLED

_BATCH_LETTERS = 2000


class Tagger:
    """Gives each word a universal tag, and from that a Penn Treebank tag."""

    def __init__(self, path: Path) -> None:
        weights = Weights(path)
        self.tags = weights.symbols("upos")
        self.penn_tags = weights.symbols("xpos")
        self.words = weights.numbers("word")
        self.letters = weights.numbers("char")
        self.word_table = weights["word_emb.weight"]
        self.letter_table = rounded(weights["charmodel.char_emb.weight"])
        start = (weights["charmodel.charlstm_h_init"], weights["charmodel.charlstm_c_init"])
        self.speller = LSTM(weights, "charmodel.charlstm.lstm", start)
        self.attention = Linear(weights, "charmodel.char_attn")
        self.from_spelling = Linear(weights, "trans_char")
        self.from_vector = Linear(weights, "trans_pretrained")
        self.lstm = HighwayLSTM(weights, "taggerlstm")
        self.hidden = Linear(weights, "upos_hid", "tag_hid.xpos")
        self.universal = Linear(weights, "upos_clf")
        # The second classifier is biaffine in the first tag, so each tag has a linear one.
        given = with_one(weights["upos_emb.weight"])
        self.penn = np.einsum("oij,tj->toi", weights["tag_clf.xpos.W_bilin.weight"], given)
        self.penn[..., -1] += weights["tag_clf.xpos.W_bilin.bias"]

    def _spellings(self, forms: Sequence[str]) -> np.ndarray:
        spelled = [[self.letters.get(c, UNKNOWN) for c in form[-SPELLED:]] for form in forms]
        rows = np.empty((len(forms), self.speller.size), np.float32)
        for chosen in batches_by_length(list(map(len, spelled)), _BATCH_LETTERS):
            packing = Packing([len(spelled[i]) for i in chosen])
            letters = packing.pack(spelled[i] for i in chosen)
            whole, steps = self.letter_table
            states = self.speller((whole[letters], steps[letters]), packing)
            states *= sigmoid(self.attention(rounded(states)))
            rows[chosen] = packing.pad(states).sum(axis=1)
        return rows

    def embed(self, forms: Sequence[str], vectors: Rounded) -> np.ndarray:
        """Return the input row of each word, given its pretrained vector."""
        learned = self.word_table[[self.words.get(form.lower(), UNKNOWN) for form in forms]]
        spellings = self.from_spelling(rounded(self._spellings(forms)))
        return np.concatenate([learned, self.from_vector(vectors), spellings], axis=1)

    def __call__(self, rows: np.ndarray, packing: Packing) -> tuple[np.ndarray, np.ndarray]:
        """Return the numbers of both tags for each packed row."""
        first, second = halves(np.maximum(self.hidden(rounded(self.lstm(rows, packing))), 0))
        universal = self.universal(rounded(first))[:, RESERVED:].argmax(axis=1) + RESERVED
        second, penn = with_one(second), np.empty_like(universal)
        for tag in set(universal.tolist()):
            words = universal == tag
            penn[words] = (second[words] @ self.penn[tag, RESERVED:].T).argmax(axis=1)
        return universal, penn + RESERVED
