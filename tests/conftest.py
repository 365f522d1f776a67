import pytest
from hypothesis import Phase, settings
from playwright.sync_api import expect, sync_playwright

from dashboard.launch import main
from tests.driving import PATIENCE, QUIET, chromium_path, lacking

# Shrinking a failed run of a state machine takes minutes.
_PHASES = (Phase.explicit, Phase.generate)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None, phases=_PHASES)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _spare_the_users_library(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NOTHANKS_LIBRARY", str(tmp_path_factory.mktemp("library") / "library.sqlite"))
        yield


@pytest.fixture
def nothanks(capsys):
    """Runs the command in this process, and returns (status, output, errors)."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def browser():
    path = chromium_path() or lacking("No Chromium on PATH; install it, or name it in CHROMIUM")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)
