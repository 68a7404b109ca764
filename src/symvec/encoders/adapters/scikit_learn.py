"""An encoder as a step of a scikit-learn pipeline."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from symvec.core import InputError
from symvec.syntax.conversion import is_sentence


class EncoderTransformer(TransformerMixin, BaseEstimator):
    """Turns sentences into features, and learns nothing. Get one from ``as_transformer``.

    A grid search can vary ``encoder`` itself, which is any ``SentenceEncoder``.

    >>> from sklearn.linear_model import LogisticRegression
    >>> from sklearn.pipeline import make_pipeline
    >>> from symvec import load
    >>> pipeline = make_pipeline(load("mean").as_transformer(), LogisticRegression())
    >>> pipeline.fit(["a dog", "a storm"], ["animal", "weather"]).predict(["a puppy"]).tolist()
    ['animal']
    """

    def __init__(
        self,
        encoder: Any,
        *,
        batch_size: int | None = None,
        normalize_embeddings: bool = False,
    ) -> None:
        self.encoder = encoder
        self.batch_size = batch_size
        self.normalize_embeddings = normalize_embeddings

    def fit(self, X: Any, y: Any = None) -> Self:
        """Do nothing: the encoder is trained already."""
        return self

    def transform(self, X: Any) -> np.ndarray:
        """Return a row for each sentence of a list, or of a table with one column."""
        if is_sentence(X):
            raise InputError("transform takes a list of sentences: put this one in a list")
        if getattr(X, "shape", ())[1:] == (1,):
            X = np.asarray(X)[:, 0]
        return self.encoder.encode(
            X, batch_size=self.batch_size, normalize_embeddings=self.normalize_embeddings
        )

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Name the columns after the model."""
        return np.array([f"{self.encoder.model}{i}" for i in range(self.encoder.dim)], object)

    def __sklearn_is_fitted__(self) -> bool:
        return True
