"""Cut sentences into the treebank's words: plain ones by rule, the rest by Stanza's network."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from symvec.core.batching import batches_by_length
from symvec.syntax.compact.layers import LSTM, UNKNOWN, Linear, Packing, Weights, sigmoid
from symvec.syntax.compact.products import rounded
from symvec.syntax.normalising import EMOJI
from symvec.syntax.parser_features import CURRENCY

CITATION = re.compile(r"\[\d{1,3}\]")
_BATCH_LETTERS = 4000
_CONTEXT = 6  # letters that the network sees on either side
_CHUNK = re.compile(r"\S{1,1000}")
_LETTERS = r"[^\W\d_]+"
_PLAIN = rf"""(?P<opening>["(])?
    (?: (?P<word>(?:[od]')?{_LETTERS}?(?:-{_LETTERS}?)*?) (?P<clitic>n't|'(?:s|m|d|re|ve|ll))?
      | (?P<currency>-?{CURRENCY})? (?P<number>-?\d+(?:[.,]\d+)*) (?P<unit>%|{CURRENCY})? )
    (?P<closing>[,;:?!")STOP])?"""
_PLAIN_INSIDE = re.compile(_PLAIN.replace("STOP", ""), re.IGNORECASE | re.VERBOSE)
_PLAIN_AT_END = re.compile(_PLAIN.replace("STOP", "."), re.IGNORECASE | re.VERBOSE)
# The treebank cuts a word at each hyphen, but for one after a prefix.
_PREFIXES = """anti bi co counter de e ex inter mid mis multi neo non over post pre pro re semi sub
    un vice"""
_JOINED = re.compile(rf"(?:(?:{'|'.join(_PREFIXES.split())})-)*[^-]+|-", re.IGNORECASE)
_FUSED = """can+not gon+na wan+na got+ta i+m i+ve you+re they+re that+s what+s there+s ca+nt wo+nt
    do+nt does+nt did+nt is+nt was+nt are+nt have+nt has+nt would+nt could+nt should+nt ai+nt
    out+ta a+lot"""
_FUSED_AT = {word.replace("+", ""): word.index("+") for word in _FUSED.split()}
_MINUS = re.compile(r"(?<![\w.,)%-])-(?=\.?\d)")
_ADDRESS = re.compile(r"""(?:https?://|www\.)[^\s"<>]*[\w/]|(?<![\w.+-])[\w.+-]+@[\w.-]*\w""")


def _signs_apart(text: str) -> str:
    """Put spaces around each emoji, and each mark such as "[4]"."""
    if "[" in text or not text.isascii():
        return " ".join(CITATION.sub(r" \g<0> ", EMOJI.sub(r" \g<0> ", text)).split())
    return text


def _by_rule(chunk: str, last: bool) -> list[str] | None:
    """Cut a word or a number from its hyphens, its clitic, its unit and one mark on either side."""
    if chunk.isalpha() and chunk.lower() not in _FUSED_AT:
        return [chunk]
    if CITATION.fullmatch(chunk) or EMOJI.fullmatch(chunk):
        return [chunk]
    if not (found := (_PLAIN_AT_END if last else _PLAIN_INSIDE).fullmatch(chunk)):
        return None
    opening, word, *rest = found.groups("")
    cut = _FUSED_AT.get(word.lower(), 0)
    return [part for part in (opening, word[:cut], *_JOINED.findall(word[cut:]), *rest) if part]


class Tokenizer:
    """A space always ends a word, and no letter is lost."""

    def __init__(self, path: Path) -> None:
        weights = Weights(path)
        self.letters = weights.vocabularies["_unit2id"]
        kinds = [[c == " ", c.isupper(), c.isdigit(), False, False] for c in self.letters]
        self.table = np.hstack([weights["embeddings.weight"], np.array(kinds, np.float32)])
        self.lstms = LSTM(weights, "rnn"), LSTM(weights, "rnn2")
        self.scorers = Linear(weights, "tok_clf"), Linear(weights, "tok_clf2")

    def _word_ends(self, texts: Sequence[str]) -> np.ndarray:
        """Tell whether a word ends at each letter of these texts, the longest first."""
        packing = Packing([len(text) + 1 for text in texts])  # Stanza ends a text with padding
        numbers = ([*(self.letters.get(c, UNKNOWN) for c in text), 0] for text in texts)
        rows = self.table[packing.pack(numbers)]
        rows[:, -2] = packing.step == packing.lengths[packing.sequence] - 2
        rows[:, -1] = packing.step == 0
        states = self.lstms[0](rounded(rows), packing)
        scores = self.scorers[0](rounded(states))
        states = self.lstms[1](rounded(states * sigmoid(scores / 2)), packing)
        scores += self.scorers[1](rounded(states))
        return packing.pad(scores[:, 0] > 0)

    def _by_network(self, places: Sequence[tuple[str, str, str]]) -> list[list[str]]:
        """Cut chunks, each given between what comes before it and after it."""
        texts = ["".join(place) for place in places]
        words: list[list[str]] = [[] for _ in places]
        for chosen in batches_by_length(list(map(len, texts)), _BATCH_LETTERS):
            for i, ends in zip(chosen, self._word_ends([texts[i] for i in chosen]), strict=True):
                before, chunk, _ = places[i]
                ends = ends[len(before) :][: len(chunk)]
                for address in _ADDRESS.finditer(chunk):
                    ends[address.start() : address.end()] = False
                    ends[address.end() - 1] = True
                ends[[minus.start() for minus in _MINUS.finditer(chunk)]] = False
                ends[-1] = True
                cuts = [0, *(np.flatnonzero(ends) + 1).tolist()]
                words[i] = [chunk[start:end] for start, end in pairwise(cuts)]
        return words

    def __call__(self, sentences: Sequence[str]) -> list[list[str]]:
        """Return the words of each sentence."""
        ruled: list[list[list[str] | None]] = []
        hard = []
        for text in map(_signs_apart, sentences):
            ruled.append([])
            for chunk in _CHUNK.finditer(text):
                start, end = chunk.span()
                ruled[-1].append(_by_rule(chunk[0], last=end == len(text)))
                if not ruled[-1][-1]:
                    before = text[max(start - _CONTEXT, 0) : start].lstrip()
                    hard.append((before, chunk[0], text[end : end + _CONTEXT].rstrip()))
        cut = iter(self._by_network(hard))
        return [[word for words in chunks for word in words or next(cut)] for chunks in ruled]
