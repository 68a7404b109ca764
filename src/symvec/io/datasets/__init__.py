"""The public data sets that the book uses.

Each is sought in ``SYMVEC_DATA``, the user's cache and the system, and is then downloaded.
One that cannot be had raises ``DataUnavailable``, which says how to supply it.
"""

from symvec.io.datasets.sets import (
    available,
    counterfactual_nli,
    ewt,
    ewt_documents,
    folder,
    gcide,
    paws,
    semantoneg,
    sick,
    sst,
    sts,
    sts3k,
    sugarcrepe,
    wordnet,
    wordnet_examples,
    wordnet_frequencies,
    wordnet_glosses,
)

__all__ = [
    "available",
    "counterfactual_nli",
    "ewt",
    "ewt_documents",
    "folder",
    "gcide",
    "paws",
    "semantoneg",
    "sick",
    "sst",
    "sts",
    "sts3k",
    "sugarcrepe",
    "wordnet",
    "wordnet_examples",
    "wordnet_frequencies",
    "wordnet_glosses",
]
