"""`scripts/test-python` runs these tests, with the command's path in VEINWORK."""

import os
import subprocess
from pathlib import Path

import pytest
import veinwork


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def mud_file(repository):
    return repository / "benches/graphs/mud.ron"


@pytest.fixture
def mud(mud_file):
    return veinwork.load(mud_file)


@pytest.fixture(scope="session")
def command():
    def run(*arguments):
        done = subprocess.run(
            [os.environ["VEINWORK"], *map(str, arguments)], check=False, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
