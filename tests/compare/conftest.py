import pytest

import symvec


@pytest.fixture(scope="session")
def scorer():
    return symvec.PairScorer()
