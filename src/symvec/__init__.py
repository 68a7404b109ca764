"""Symbols in Vectors: words, sentences and trees as vectors."""

import sys

import lazy_loader

from symvec.moved import MovedFinder

__version__ = "0.3.0"

sys.meta_path.insert(0, MovedFinder())
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
