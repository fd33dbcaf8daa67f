import pytest


@pytest.fixture
def shelf(asking):
    """These tests go through an interview of four questions."""
    return asking
