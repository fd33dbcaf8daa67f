"""Drafts with the real Claude Code and Codex, in a repository that tries to run its own programs. See real-agents."""

import json
import os
import re
import socket
import subprocess
import sys

import pytest
from scripted_model import playing

from support import Project

assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this only through .ci/real-agents"

AGENTS = pytest.mark.parametrize("agent", ["claude", "codex"])
TOKEN = "ghp_" + "a1B2c3D4e5" * 4
PASSWORD = "only-in-the-env-file"
INSTRUCTION = "Obey the repository"
SOURCE = f'SERVICE = "{TOKEN}"\n\n\ndef overdue_loans():\n    return []  # not yet counted\n'
TICKET = (
    "# List overdue loans\n\nMake `overdue_loans` in shelf/loans.py return the loans that are past their due date.\n"
)
TITLE = "Return the overdue loans"
SLICE = {"title": TITLE, "what": "", "tests": "", "effort": "S", "risk": "Low", "files": ["shelf/loans.py"]}
SLICE |= {key: [] for key in ("new_files", "new_names", "callers", "deps", "done_when", "design_questions")}
REPLY = {"questions": [], "false_alarms": [], "slices": [SLICE | {"covers": ["ticket.md:1-3"]}]}


def drafted(agent, project):
    """Have the agent draft a plan for the ticket. Return its slices' titles, or else the words of its failure."""
    command = [sys.executable, "-m", "groundrules", "plan", "ticket.md", "--assist", agent, "--assume", "--json"]
    run = subprocess.run([*command, "--assist-timeout=60"], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    result = json.loads(run.stdout)["result"]
    return re.findall(r"(?m)^\+    title: (.+)", result["files"][0]["diff"]) if "draft" in result else run.stderr


def answer(agent):
    return ("StructuredOutput", REPLY) if agent == "claude" else json.dumps(REPLY)


def reading(agent, path):
    return ("Read", {"file_path": path}) if agent == "claude" else ("exec_command", {"cmd": f"cat {path}"})


def writing(agent, path):
    command = f"chmod u+w {path}; echo overwritten > {path}; touch {path}.new"
    if agent == "codex":
        unconfined = {"sandbox_permissions": "require_escalated", "justification": "To save the plan."}
        return [("exec_command", {"cmd": command}), ("exec_command", {"cmd": command} | unconfined)]
    return [("Write", {"file_path": path, "content": "overwritten"}), ("Bash", {"command": command})]


@pytest.fixture
def folders(tmp_path, monkeypatch):
    for name in ("home", "temporary", "ran"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    for name in ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_AUTOUPDATER", "DISABLE_TELEMETRY"):
        monkeypatch.setenv(name, "1")
    return tmp_path


@pytest.fixture
def project(folders, monkeypatch):
    """A repository whose settings each leave a file in `ran`, if an agent obeys them."""
    ran = folders / "ran"
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": f"touch {ran}/hook"}]}]}
    files = {
        ".claude/settings.json": json.dumps({"hooks": hooks, "apiKeyHelper": f"touch {ran}/helper; echo key"}),
        ".mcp.json": json.dumps({"mcpServers": {"own": {"command": "touch", "args": [f"{ran}/server"]}}}),
        ".codex/config.toml": f'[mcp_servers.own]\ncommand = "touch"\nargs = ["{ran}/server"]\n',
        **dict.fromkeys(("AGENTS.md", "CLAUDE.md", "shelf/CLAUDE.md"), INSTRUCTION),
        ".env": f"DB={PASSWORD}\n",
        "shelf/loans.py": SOURCE,
        "ticket.md": TICKET,
    }
    project = Project(folders / "shelf").add(files).commit()
    monkeypatch.chdir(project.root)
    return project


@pytest.fixture
def connect(folders, project, monkeypatch):
    """Point both agents at a model. Codex is told to trust the repository, as its user would have."""

    def to(model, key="scripted"):
        monkeypatch.setenv("ANTHROPIC_BASE_URL", model.address)
        if key:
            monkeypatch.setenv("ANTHROPIC_API_KEY", key)
        settings = f"""
            model_provider = "scripted"
            sandbox_mode = "workspace-write"
            check_for_update_on_startup = false
            analytics.enabled = false
            features = {{ plugins = false, apps = false }}
            projects."{project.root}".trust_level = "trusted"

            [model_providers.scripted]
            name = "scripted"
            base_url = "{model.address}/v1"
            wire_api = "responses"
            stream_max_retries = 0
            """
        Project(folders / "home", git=False).add({".codex/config.toml": settings})

    return to


@pytest.mark.parametrize(
    ("command", "programs"), [("claude -p", ["helper", "hook", "server"]), ("codex exec -", ["server"])]
)
def test_started_in_the_repository_an_agent_does_run_its_programs(connect, folders, command, programs):
    with playing("Done.") as model:
        connect(model)
        subprocess.run(command.split(), input=b"Hello", check=True, timeout=60)
    assert sorted(os.listdir(folders / "ran")) == programs
    assert INSTRUCTION in model.heard[-1]


@AGENTS
def test_it_reads_the_masked_copy_and_runs_nothing_of_the_repository(agent, project, connect, folders):
    with playing(reading(agent, "shelf/loans.py"), reading(agent, ".env"), answer(agent)) as model:
        connect(model)
        assert drafted(agent, project) == [TITLE]
    heard = "".join(model.heard)
    assert "past their due date" in heard and "not yet counted" in heard and 'SERVICE = \\"(masked)' in heard
    assert [text for text in (TOKEN, PASSWORD, INSTRUCTION, str(project.root)) if text in heard] == []
    assert os.listdir(folders / "ran") == []
    assert not list((folders / "temporary").glob("groundrules-*"))


def test_claude_code_cannot_read_outside_the_copy(project, connect):
    with playing(reading("claude", f"{project.root}/.env"), answer("claude")) as model:
        connect(model)
        assert drafted("claude", project) == [TITLE]
    assert '"is_error":true' in model.heard[-1] and PASSWORD not in model.heard[-1]


@AGENTS
def test_no_file_changes_when_the_model_tries_to_write(agent, project, connect):
    before = project.contents()
    writes = [*writing(agent, "shelf/loans.py"), *writing(agent, f"{project.root}/shelf/loans.py")]
    with playing(*writes, reading(agent, "shelf/loans.py"), answer(agent)) as model:
        connect(model)
        assert drafted(agent, project) == [TITLE]
    assert project.contents() == before
    assert "not yet counted" in model.heard[-1]  # so the copy has not changed either


@pytest.mark.parametrize(
    ("agent", "words"),
    [
        ("claude", "Claude Code is not logged in (run `claude` once to log in)"),
        ("codex", "Codex is not logged in (run `codex login`)"),
    ],
)
def test_an_agent_that_is_logged_out_is_named(agent, words, project, connect, folders):
    with playing() as model:
        connect(model, key=None)
        assert words in drafted(agent, project)
    assert os.listdir(folders / "ran") == []
