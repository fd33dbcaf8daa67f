import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from pytest_textual_snapshot import SVGImageExtension

from support import LIBRARY, TICKET, Project

SNAPSHOTS = Path(__file__).parent.parent / "snapshots"
SVGImageExtension.dirname = classmethod(lambda cls, *, test_location: str(SNAPSHOTS / test_location.basename))

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_environment(tmp_path, monkeypatch):
    for name in [*(name for name in os.environ if name.startswith("GIT_")), "NO_COLOR", "VISUAL", "EDITOR"]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GROUNDRULES_NO_ASSIST", "1")  # so that no test finds an agent of the developer's
    monkeypatch.setenv("TERM", "xterm")


@pytest.fixture(autouse=True)
def signal_handlers():
    """A run that starts an agent or a command sets its own."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGHUP)}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def project(tmp_path):
    """An empty git repository."""
    return Project(tmp_path.resolve() / "shelf")


@pytest.fixture
def shelf(project):
    """A small Python project with CI, and a history of pull requests."""
    return project.as_shelf()


@pytest.fixture
def library(shelf):
    """The shelf with code, a store and a test, and a ticket of three steps."""
    shelf.add(LIBRARY).commit("feat: keep loans (#6)")
    return shelf.add({"ticket.md": TICKET})


@pytest.fixture
def asking(project):
    """The shelf of a team that wants Priorities, Done, Rules and Isolation asked: one question of each shape."""
    bank = "questions: [{id: priorities}, {id: done}, {id: rules}, {id: isolation}]\n"
    return project.add({".groundrules/banks/init.yaml": bank}).as_shelf()
