"""From two texts to one score: a cosine, lowered where their facts conflict."""

from symvec.compare.comparison import Comparison, Conflict
from symvec.compare.scorer import PairIndex, PairScorer

__all__ = ["Comparison", "Conflict", "PairIndex", "PairScorer"]
