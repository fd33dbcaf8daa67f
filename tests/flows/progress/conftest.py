import pytest

from shop import SHOP, Shop


@pytest.fixture
def shop(project, monkeypatch):
    """A repository with a committed plan of two slices, whose user is `test`."""
    monkeypatch.setenv("GIT_AUTHOR_NAME", "test")
    return Shop(project.root, git=False).add(SHOP).commit("Start").planned()
