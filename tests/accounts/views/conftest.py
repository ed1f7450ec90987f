import pytest
from django.test import Client

from tests.accounts.views.test_providers import sign_up


@pytest.fixture
def linked_mia(provider, mia):
    mia.identities.create(issuer=provider.issuer, subject="mia")
    return mia


@pytest.fixture
def zoe(provider):
    """The browser of someone who has signed up through the provider."""
    client = Client()
    sign_up(client, provider, "zoe", "Zoe")
    return client
