"""These tests run against the installed package."""

import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def command():
    return str(Path(sysconfig.get_path("scripts")) / "cardnim")
