import pytest


@pytest.fixture
def linked_mia(provider, mia):
    mia.identities.create(issuer=provider.issuer, subject="mia")
    return mia
