"""The default word vectors: the token table inside the ``wordllama`` package."""

import functools
import hashlib
import importlib.util
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

WORD_START = "\u2581"  # opens the first token of a word


@functools.lru_cache(20_000)  # the parser and the encoder ask for the same words
def _cut(tokenizer: Tokenizer, word: str) -> list[int]:
    return tokenizer.encode(word, add_special_tokens=False).ids


class SubwordTable:
    """Gives every string a vector: the sum of the vectors of its tokens.

    The sum, unlike the mean, lets a long rare word weigh more than a short common one.
    """

    def __init__(self, weights: Path, tokenizer: Path) -> None:
        stored = load_file(weights)["embedding.weight"]
        self.fingerprint = hashlib.sha256(stored.tobytes()).hexdigest()
        self.tokens: NDArray[np.float32] = stored.astype(np.float32)
        self.dim = int(self.tokens.shape[1])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def __call__(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return one row for each word."""
        rows = np.zeros((len(words), self.dim), dtype=np.float32)
        for row, word in zip(rows, words, strict=True):
            for token in _cut(self._tokenizer, word):
                row += self.tokens[token]
        return rows

    def split(self, word: str) -> list[str]:
        """Return a word's tokens."""
        return self._tokenizer.encode(word, add_special_tokens=False).tokens

    def vocabulary(self) -> dict[str, int]:
        """Return each token's row in ``tokens``."""
        return dict(sorted(self._tokenizer.get_vocab().items()))


@functools.cache
def subword_table() -> SubwordTable:
    """Open WordLlama's 256-dimensional table, with no download.

    The two files are read in place: ``wordllama.WordLlama.load`` looks for its own
    tokenizer in the wrong folder, and importing the package reconfigures logging.

    >>> subword_table()(["dog", "antidisestablishmentarianism"]).shape
    (2, 256)
    """
    spec = importlib.util.find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("the default word vectors need: pip install wordllama")
    folder = Path(spec.origin).parent
    return SubwordTable(
        folder / "weights" / "l2_supercat_256.safetensors",
        folder / "tokenizers" / "l2_supercat_tokenizer_config.json",
    )
