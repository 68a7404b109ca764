"""Words as vectors: what each adds to the topic, and the filler that it puts in a role."""

from collections.abc import Sequence

import numpy as np

from symvec.compose.symbols import RandomSigns
from symvec.core import unit
from symvec.encoders.frames.settings import WORD_DIM, FrameSettings
from symvec.io.subwords import subword_table
from symvec.syntax.normalising import EMOJI, has_digit, is_spoken
from symvec.syntax.semantics.lexicon import lexicon

_SIGNS = RandomSigns(WORD_DIM)


def _with_numbers(words: Sequence[str], directions: np.ndarray) -> np.ndarray:
    """Give each number and emoji a direction of its own too: word vectors confuse 12 and 21."""
    numbers = [
        i
        for i, word in enumerate(words)
        if not word.isalpha() and (has_digit(word) or EMOJI.match(word))
    ]
    if numbers:
        directions[numbers] += _SIGNS([words[i] for i in numbers])
    return directions


class Fillers:
    """The vectors of some words, which are in lower case.

    All forms of a word share the ``fillers`` of their stem. ``places`` gives each word's row.
    """

    def __init__(self, words: Sequence[str], settings: FrameSettings) -> None:
        stem = lexicon().stem
        self.settings = settings
        self.words = list(dict.fromkeys([*words, *map(stem, words)]))
        self.places = {word: place for place, word in enumerate(self.words)}
        self._stems = [self.places.get(stem(word), i) for i, word in enumerate(self.words)]
        vectors = subword_table()(self.words)
        self._sizes = np.linalg.norm(vectors, axis=1) ** np.float32(settings.power)
        self._directions = unit(vectors)

    def topics(self) -> np.ndarray:
        """Return what each word adds to the topic."""
        stems = self._directions[self._stems] * np.float32(self.settings.stem_weight)
        directions = _with_numbers(self.words, unit(self._directions + stems))
        loudness = [1 if is_spoken(word) else self.settings.punctuation for word in self.words]
        return directions * (self._sizes * np.array(loudness, np.float32))[:, None]

    def fillers(self) -> tuple[np.ndarray, np.ndarray]:
        """Return each word's filler, of length 1, and its weight."""
        directions = _with_numbers(self.words, self._directions.copy())
        lengths = np.linalg.norm(directions, axis=1)
        return unit(directions)[self._stems], (self._sizes * lengths)[self._stems]
