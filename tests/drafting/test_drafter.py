import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from groundrules.drafting import agents, copier
from groundrules.drafting.activity import described
from groundrules.drafting.drafter import Drafter
from groundrules.drafting.reply import NoDraft
from groundrules.model.draft import Task

TASK = Task("Plan it, café", {"type": "object", "title": "{a} 'b'"})
TOKEN = "ghp_" + "a1B2c3D4e5" * 4
TELLS = """
files = {name: open(name).read() for name in sys.argv[1:] if os.path.isfile(name)}
seen = dict(folder=os.getcwd(), names=sorted(os.listdir()), prompt=sys.stdin.read(), arguments=sys.argv[1:], files=files)
print(json.dumps({"project": seen | {"environment": dict(os.environ), "app": open("app.py").read()}}))
"""


@pytest.fixture
def root(project, monkeypatch):
    monkeypatch.chdir(project.root)
    return project.add({"app.py": "one\n", ".mcp.json": "{}"}).commit().root


@pytest.fixture
def drafter(temporary):
    made = []
    yield lambda *arguments: made.append(Drafter(*arguments)) or made[-1]
    for each in made:
        each.close()
    assert not os.listdir(temporary)


def failure(drafter, root):
    with pytest.raises(NoDraft) as caught:
        drafter.ask(TASK, root)
    return str(caught.value)


def wait_for(condition):
    while not condition():
        time.sleep(0.01)


def is_running(process):
    listed = subprocess.run(["/bin/ps", "-o", "stat=", "-p", str(process)], capture_output=True, text=True).stdout
    return listed.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize(
    ("assist", "name", "limit", "has_copy"),
    [
        ("claude", "Claude Code", 600, True),
        ("X=1 timeout 9 gemini|tail -1", "the assistant", 600, True),
        ("npx -y @anthropic-ai/claude-code@2 -p", "the assistant", 600, True),
        ("python api.py --model claude-large", "the assistant", 60, False),
    ],
)
def test_what_it_says_of_itself(assist, name, limit, has_copy):
    drafter = Drafter(assist)
    assert (drafter.name, drafter.limit, drafter.has_copy, drafter.progress) == (name, limit, has_copy, "")
    assert Drafter(assist, 5).limit == 5


@pytest.mark.parametrize("name", agents.titles())
def test_a_preset_runs_in_the_copy_with_the_prompt_as_its_input(drafter, root, install, programs, monkeypatch, name):
    install(name, TELLS)
    install(name, "sys.exit(9)", root / "bin")
    monkeypatch.setenv("PATH", f"bin:{root}/bin:{programs}")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(root))
    monkeypatch.setenv("GIT_DIR", str(root / ".git"))
    seen = drafter(name).ask(TASK, root).data["project"]
    assert (seen["names"], seen["prompt"]) == (["app.py"], TASK.prompt)
    assert not Path(seen["folder"]).is_relative_to(root)
    assert [key for key, value in seen["environment"].items() if str(root) in value] == []
    assert len(seen["files"]) == len(agents.presets()[name].files)
    assert (json.dumps(TASK.schema) in [*seen["arguments"], *seen["files"].values()]) == (name in ("claude", "codex"))


def test_a_line_that_names_an_agent_runs_in_the_copy_and_still_finds_its_files(drafter, root, install):
    install("codex", TELLS)
    (root / "my.toml").write_text("mine")
    seen = drafter("codex exec my.toml").ask(TASK, root).data["project"]
    assert (seen["names"], seen["files"]) == ([".git", "app.py"], {str(root / "my.toml"): "mine"})


def test_any_other_line_runs_in_the_current_folder(drafter, root, install, temporary):
    install("mine", TELLS)
    assert drafter("mine").ask(TASK, root).data["project"]["folder"] == str(root)
    assert not os.listdir(temporary)


def test_the_copy_is_used_again_until_a_file_changes(drafter, root, install, temporary):
    install("pi", TELLS)
    pi = drafter("pi")
    first, second = (pi.ask(TASK, root).data["project"] for _ in range(2))
    (root / "app.py").write_text("two\n")
    third = pi.ask(TASK, root).data["project"]
    assert first["folder"] == second["folder"] != third["folder"]
    assert third["app"] == "two\n"
    wait_for(lambda: len(os.listdir(temporary)) == 1)


@pytest.mark.parametrize(
    "line", ["sh a.sh", "sh 'a.sh' -v", "sh -c 'cat | sh ./a.sh'", "x --script=a.sh", "sh $PLACE/a.sh"]
)
def test_a_changed_script_is_another_drafter(root, monkeypatch, line):
    monkeypatch.setenv("PLACE", str(root))
    (root / "a.sh").write_text("one")
    first = Drafter(line).identity
    assert first == Drafter(line).identity != Drafter(f"{line} -x").identity
    (root / "a.sh").write_text("two")
    assert Drafter(line).identity != first


@pytest.mark.parametrize("line", ["cat >> log; echo {}", "cat >'log'; echo {}", "tee -a log | sh a.sh"])
def test_a_file_that_the_line_writes_does_not_make_another_drafter(root, line):
    first = Drafter(line).identity
    (root / "log").write_text("a call")
    assert Drafter(line).identity == first


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("true", "printed nothing"),
        ("echo {}; exit 3", "failed with exit code 3"),
        (f"echo first >&2; echo bad {TOKEN} >&2; exit 3", "failed with exit code 3 (bad (masked))"),
        ("kill -9 $$", "was ended by signal 9"),
        ("yes", "printed more than 1 MB"),
    ],
)
def test_a_failure_is_named(drafter, root, line, why):
    assert failure(drafter(line), root) == why


def test_an_agent_that_is_missing_or_cannot_start_is_named(drafter, root, install):
    assert failure(drafter("claude"), root) == "is not installed"
    install("claude", "").write_bytes(b"\0\1")
    assert failure(drafter("claude"), root) == "could not be started (Exec format error)"


@pytest.mark.parametrize(
    "script",
    [
        'print(json.dumps({"type": "result", "is_error": True, "result": "Not logged in"})); sys.exit(1)',
        'print("Invalid API key · Please run /login"); sys.exit(1)',
        'sys.exit("Invalid auth method selected.")',
        'sys.exit("Not logged in\\nSee the manual")',
    ],
)
def test_an_agent_that_is_logged_out_is_named(drafter, root, install, script):
    install("claude", script)
    assert failure(drafter("claude"), root) == "is not logged in (run `claude` once to log in)"


def test_one_that_is_too_slow_is_ended(drafter, root):
    assert failure(drafter("sleep 500", 0.1), root) == "timed out after 0.1 s (--assist-timeout allows more)"


def test_a_child_left_in_the_background_is_ended_and_not_waited_for(drafter, root):
    child = (
        drafter("""sleep 500 & echo "{\\"notes\\": $!}" """)
        .ask(TASK._replace(prompt="a" * 1_000_000), root)
        .data["notes"]
    )
    wait_for(lambda: not is_running(child))
    assert child > 0


@pytest.mark.parametrize("way", ["skip", "close"])
def test_it_shows_progress_and_is_stopped_from_another_thread(drafter, root, install, tmp_path, way):
    call = '{"type": "tool_use", "name": "Read", "input": {"file_path": os.path.abspath("app.py")}}'
    note = f"with open({str(tmp_path / 'pid')!r}, 'w') as file: file.write(str(os.getpid()))"
    install("claude", f'{note}\nprint(json.dumps({{"message": {{"content": [{call}]}}}}), flush=True); time.sleep(500)')
    claude = drafter("claude")
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(failure, claude, root)
        wait_for(lambda: claude.progress == "Reading app.py")
        getattr(claude, way)()
        assert asked.result() == "was stopped"
    assert not is_running((tmp_path / "pid").read_text())
    install("claude", "print({})")
    assert claude.ask(TASK, root).data == {} if way == "skip" else failure(claude, root) == "was stopped"


def test_it_is_stopped_while_copying(drafter, project, root, install, temporary, monkeypatch):
    project.add({"b.py": "b", "c.py": "c"}).commit()
    install("pi", "print({})")
    pi, shown = drafter("pi"), []
    monkeypatch.setattr(copier, "masked", lambda text: shown.append(pi.progress) or pi.skip() or text)
    assert failure(pi, root) == "was stopped"
    assert shown == ["Copying 3 files"]
    wait_for(lambda: not os.listdir(temporary))


def test_the_copy_is_removed_even_if_we_are_killed(root, install, temporary):
    install("pi", TELLS)
    script = """import os, pathlib
from groundrules.drafting.drafter import Drafter
from groundrules.model.draft import Task
pi = Drafter("pi")
print(pi.ask(Task("", {}), pathlib.Path.cwd()).data["project"]["folder"], flush=True)
os.kill(os.getpid(), 9)"""
    ended = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(temporary)}, capture_output=True
    )
    assert ended.stdout.startswith(bytes(temporary))
    wait_for(lambda: not os.listdir(temporary))


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ({"type": "item.started", "item": {"command": "/bin/bash -lc 'rg -n\n loans'"}}, "Running rg -n loans"),
        (
            {"type": "tool_use", "tool_name": "grep_search", "parameters": {"pattern": f"{TOKEN}\x1b"}},
            "Searching for (masked)\\x1b",
        ),
        ({"type": "tool_use", "tool_name": "read_file", "parameters": {"file_path": "a" * 99}}, f"Reading {'a' * 51}…"),
        ({"type": "tool_use", "tool_name": [], "parameters": 3}, ""),
        ({"message": {"content": "words"}}, ""),
    ],
)
def test_an_event_is_told_in_a_few_safe_words(event, words):
    assert described(json.dumps(event).encode(), Path("/copy")) == words
