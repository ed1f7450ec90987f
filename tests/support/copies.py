"""Databases that are slow to make, so that a run makes each only once."""

import os

import pytest
from filelock import FileLock


@pytest.fixture(scope="session")
def fill_database(tmp_path_factory):
    """Calls `fill` for the first site that asks for this name. The others get a copy."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent  # All of the run's processes share it.

    def fill_or_copy(site, name, fill):
        copy = folder / f"{name}.{site.back_end}"
        with FileLock(f"{copy}.lock"):
            if not copy.exists():
                fill(site)
                copy.write_bytes(site.dump())
                return
        site.restore(copy.read_bytes())

    return fill_or_copy
