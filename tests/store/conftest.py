import pytest

from log_builders import ring_recipe
from ringsight.store import Store


@pytest.fixture
def store(home):
    with Store(home) as opened:
        yield opened


@pytest.fixture
def version(store):
    return store.recipes.adopt(ring_recipe())
