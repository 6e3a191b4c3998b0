"""What the tests of the models share."""

import pytest

import kerncourse as kc


@pytest.fixture
def limit_entries():
    """A function that limits every matrix to so many entries, until the test ends."""
    before = kc.get_config()
    yield lambda entries: kc.set_config(max_gram_bytes=8 * entries)
    kc.set_config(**before)
