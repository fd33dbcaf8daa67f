"""Which modules each command loads. Most of a short run is imports, so this holds the speed without timing it."""

import subprocess
import sys

import pytest

from emulator import launch
from groundrules.cli.commands import COMMANDS
from support import EXPORT_PLAN, PLAN_PATH

SAVE_MODULES = (
    "import atexit, pathlib, sys; atexit.register(lambda: pathlib.Path({!r}).write_text(' '.join(sys.modules)))"
)
START = "from groundrules.__main__ import start; raise SystemExit(start())"

FRONT_ENDS = ("textual", "rich", "werkzeug", "jinja2", "groundrules.screens", "groundrules.web", "groundrules.plain")
LIBRARIES = ("git", "yaml", "markdown_it", "pathspec", "filelock", "shtab", "dataclasses", "importlib.metadata")
OTHER_FLOWS = ("groundrules.flows.start", "groundrules.flows.plan", "groundrules.flows.gate", "groundrules.flows.ask")


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "modules"


def loaded(project, saved, line, status=0):
    command = [sys.executable, "-c", f"{SAVE_MODULES.format(str(saved))}; {START}", *line.split()]
    result = subprocess.run(command, cwd=project.root, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return set(saved.read_text().split())


def below(modules, *packages):
    return {name for name in modules for package in packages if f"{name}.".startswith(f"{package}.")}


def commands_in(modules):
    return {name for name in COMMANDS if f"groundrules.cli.{name}" in modules}


@pytest.mark.parametrize(("line", "status"), [("--help", 0), ("--version", 0), ("unknown", 2), ("--unknown", 2)])
def test_help_and_usage_errors_load_next_to_nothing(project, saved, line, status):
    modules = loaded(project, saved, line, status)
    allowed = below(modules, "groundrules.__main__", "groundrules.cli", "groundrules.system", "groundrules.text")
    assert below(modules, "groundrules") - allowed == {"groundrules"}
    assert not below(modules, *LIBRARIES, *FRONT_ENDS) and not commands_in(modules)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_s_help_loads_no_other_command(project, saved, command):
    modules = loaded(project, saved, f"{command} --help")
    assert commands_in(modules) == {command} and not below(modules, *FRONT_ENDS)


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("init --yes", (*OTHER_FLOWS, "groundrules.model.draft")),
        ("--dry-run", OTHER_FLOWS),
        ("scan", OTHER_FLOWS),
        ("check", ("groundrules.flows", "groundrules.evidence.projects", "groundrules.evidence.ci", "gitdb.db")),
        (f"validate {PLAN_PATH}", ("groundrules.flows", "git", "markdown_it")),
        ("status", (*OTHER_FLOWS, "groundrules.flows.init", "markdown_it")),
        ("gate ticket.md", ("groundrules.flows.start",)),
        ("plan ticket.md --assume --dry-run", ("groundrules.flows.start",)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_headless_command_loads_no_front_end_and_no_flow_that_it_does_not_need(library, saved, line, unwanted):
    modules = loaded(library.add({PLAN_PATH: EXPORT_PLAN}), saved, line)
    assert len(commands_in(modules)) == 1 and not below(modules, *FRONT_ENDS, *unwanted)


@pytest.mark.parametrize(
    ("files", "shown", "unwanted"),
    [
        ({}, "What would a newcomer", ("groundrules.flows.progress", "groundrules.plans")),
        ({PLAN_PATH: EXPORT_PLAN}, "There is no instruction file", ("groundrules.flows.init", "groundrules.interview")),
    ],
    ids=["interview", "overview"],
)
def test_the_bare_command_loads_only_what_it_opens(library, saved, files, shown, unwanted):
    with launch(library.add(files), before=SAVE_MODULES.format(str(saved)), size=(120, 40)) as terminal:
        assert terminal.see(shown).send("\x11").status() == 0
    modules = set(saved.read_text().split())
    assert not below(modules, *OTHER_FLOWS, *unwanted)
    assert not below(modules, "groundrules.evidence.scan"), "the forked process makes the scan"
