import pytest
from hypothesis import settings

from dashboard.launch import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def nothanks(capsys):
    """Runs the command in this process, and returns (status, output, errors)."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run
