"""These tests run against the installed package."""

from pathlib import Path

import pytest

pytest_plugins = ["pytester"]


@pytest.fixture
def root():
    return Path(__file__).parents[3]
