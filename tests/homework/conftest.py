import pytest

from tests.support.clubs import make_class


@pytest.fixture
def classroom(wait, mia):
    """A class that Mia teaches, and its pupils Ada and Ben."""
    return make_class(mia, "Ada", "Ben")
