"""No secret leaves by any exit, and the user's own files keep theirs. Every key here is made up."""

import json
import shlex
import subprocess
from pathlib import Path
from unittest import mock

import pytest

from groundrules.changes.diff import hunks, unified_diff
from groundrules.cli.main import main
from groundrules.drafting.shell_line import names_an_agent
from groundrules.model.proposal import Change
from groundrules.system.state import state_home
from groundrules.text.masking import MASK, MASKED_NOTE
from support import CLASHING, EXPORT_PLAN, PLAN_PATH, PRD, RECORD, TICKET, Project, press, running, screen_text

HIDDEN = "q7Zt4Kd9Xw2Lm8Rv3Nb6"
TOKEN = f"sk_live_{HIDDEN}"
KEY = "-----BEGIN PRIVATE" + f" KEY-----\n{'a' * 60}\n{HIDDEN}\n-----END PRIVATE KEY-----\n"


def leaks(*texts):
    """Any telling part counts, in either case: a title may cut a key, and an id may lower it."""
    return HIDDEN[:10].lower() in "".join(texts).lower()


def stored():
    return "".join(path.read_bytes().decode(errors="replace") for path in state_home().rglob("*") if path.is_file() and path.suffix != ".sqlite")  # fmt: skip


def apply(project, patch):
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=project.root, check=True)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".aider.conf.yml", f"openai-api-key: {HIDDEN}\nmodel: x\n"),
        (".aider.conf.yml", f"openai-api-key: {HIDDEN}"),
        (".aider.conf.yml", f"read:\n  - NOTES.md\napi-key:\n  - gemini={HIDDEN}\n"),
        (".gemini/settings.json", json.dumps({"mcpServers": {"db": {"env": {"API_TOKEN": HIDDEN}}}})),
        ("AGENTS.md", f"# Rules\r\n\r\n- Sign in with {TOKEN}\r\n"),
        ("AGENTS.md", f"# Rules\n\n{KEY}"),
    ],
)
def test_a_dry_run_shows_no_secret_and_applies_to_what_yes_writes(shelf, path, text):
    shelf.add({path: text}).commit()
    printed, as_json = shelf.run("init", "--dry-run"), shelf.run("init", "--dry-run", "--json")
    asked = shelf.run("init", "--plain", typed="r\n" + "n\n" * 5)
    assert not leaks(printed.out, printed.err, as_json.out, asked.err)
    assert "".join(file["diff"] for file in as_json.json["result"]["files"]) == printed.out
    apply(shelf, printed.out)
    applied = shelf.read(path)
    shelf.git("stash", "-u")
    written = shelf.run("init", "--yes")
    assert shelf.read(path) == applied != text and HIDDEN in applied
    assert path not in written.out.partition("git add")[2] and "git add" in written.out
    assert not leaks(written.out, shelf.read(RECORD), shelf.run("undo", "--dry-run").out)


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"a {TOKEN} b\n".encode(), f"{'long ' * 40}{TOKEN} c\n".encode()),
        (f"a {TOKEN}\n".encode(), None),
        (f"a {TOKEN}\n".encode(), b""),
        (None, b"\x1b[2J\n"),
        ("a\n".encode("utf-16"), "a\nb\n".encode("utf-16")),
    ],
)
def test_what_cannot_be_printed_exactly_still_applies(tmp_path, object_format, before, after):
    project = Project(tmp_path / "shelf", git=False)
    project.git("init", "-q", f"--object-format={object_format}")
    project.add({} if before is None else {"a.md": before})
    patch = unified_diff(project.root, change := Change("a.md", before, after))
    assert not leaks(patch) and "\x1b" not in patch and hunks(change)[1] in patch
    apply(project, patch)
    assert project.contents().get("a.md") == after


def test_a_patch_does_not_pack_a_new_secret_either(project):
    apply(project, unified_diff(project.root, Change("a.md", None, f"Use {TOKEN}.\n".encode())))
    assert project.read("a.md") == f"Use {MASK}.\n"


@pytest.mark.parametrize(
    ("path", "answers"),
    [
        ("CLAUDE.md", {"claude_bridge": "link"}),
        (".cursorrules", {"related_docs": "move"}),
        ("AGENTS.override.md", {"target": "consolidate"}),
        ("AGENTS.md", {"layout": "split"}),
    ],
)
def test_text_with_a_secret_is_not_moved(shelf, path, answers):
    result = shelf.add({path: f"# Mine\n\n## Commands\n\n- `deploy --token {TOKEN}`\n"}).run(
        "init", "--yes", answers=answers
    )
    holders = [name for name, data in shelf.contents().items() if TOKEN.encode() in (data or b"") and not (shelf.root / name).is_symlink()]  # fmt: skip
    assert holders == [path] and f"{path}:5 holds a secret" in result.err


async def test_the_app_shows_no_secret(shelf):
    shelf.add({"AGENTS.md": f"# Rules\n\n- Sign in with {TOKEN}\n\n{KEY}"})
    async with running(shelf) as pilot:
        preview = screen_text(pilot)
        await press(pilot, "ctrl+r")
        diff = screen_text(pilot)
    assert MASK in preview and MASK in diff and "Secrets were masked" in diff
    assert not leaks(preview, diff)


def test_a_ticket_s_secret_reaches_nothing_that_is_made_from_it(library):
    ticket = TICKET.replace("overdue loans\n", f"overdue loans of the account that signs in with {TOKEN}\n", 1)
    library.add({"ticket.md": f"{ticket}\n## Notes\n\n```\n{KEY}```\n"})
    planned = library.run("plan", "ticket.md", "--yes", "--assume", "--export", "--out", "plan.yaml")
    brief = library.run("next", "--assume")
    assert "ticket.md:1 and 2 more lines: a secret was masked" in planned.err
    assert MASK in brief.out and MASKED_NOTE in brief.err
    assert not leaks(planned.out, planned.err, library.read("plan.yaml"), library.read("plan.md"), brief.out, stored())
    assert TOKEN in library.read("ticket.md")


def test_a_plan_s_own_secret_stays_in_it_and_out_of_the_rest(library):
    library.add({PLAN_PATH: EXPORT_PLAN.replace("Read the books", f"Read with {TOKEN}")}).commit()
    shown = [library.run(*words) for words in (["status"], ["next", "--json"], ["gate"], ["done", "1", "--force"])]
    library.run("plan", "--amend", PLAN_PATH, "--export", "--yes")
    assert not leaks(*(each.out + each.err for each in shown), library.read(PLAN_PATH.replace("yaml", "md")))
    assert TOKEN in library.read(PLAN_PATH)


def test_a_prd_s_secret_reaches_no_kickoff_document(project):
    project.add({"../prd.md": PRD.replace("by its ISBN", f"by its ISBN, with the API key {HIDDEN}")})
    result = project.run(
        "start", "--from", project.root.parent / "prd.md", "--yes", answers={"scaffold.documents": "yes"}
    )
    assert MASK in project.read(".planning/PROJECT.md") and not leaks(str(project.contents()), result.out, result.err)


def test_an_answer_s_secret_reaches_neither_the_file_nor_the_record(shelf):
    result = shelf.run("init", "--yes", answers={"rules": f"Deploy with DEPLOY_TOKEN={HIDDEN} set."})
    assert f"- Deploy with DEPLOY_TOKEN={MASK} set." in shelf.read() and MASKED_NOTE in result.err
    assert not leaks(str(shelf.contents()), stored())


def test_a_secret_that_an_earlier_release_wrote_is_taken_out(shelf):
    shelf.init({"rules": "Sign in with PLACE."})
    shelf.add({name: shelf.read(name).replace("PLACE", TOKEN) for name in ("AGENTS.md", RECORD)})
    assert shelf.init().count("Sign in with") == 1 and not leaks(str(shelf.contents()))


def test_a_gate_answer_s_secret_reaches_no_report_or_log(library):
    library.add({"a.md": CLASHING[0], "b.md": CLASHING[1]})
    result = library.run(
        "gate", "a.md", "b.md", "--json", answers={"coherence-ticket-conflict": f"21 days, for {TOKEN}"}
    )
    assert MASK in stored() and not leaks(result.out, stored())


def test_the_crash_log_holds_no_secret(shelf, capsys):
    with mock.patch("groundrules.cli.check.check", side_effect=ValueError(f"{'x' * 70} {TOKEN}")):
        assert main(["-C", str(shelf.root), "check"]) == 2
    assert MASK in stored() and not leaks(stored(), capsys.readouterr().err)


def test_a_prompt_holds_only_tracked_files_and_no_secret(library, tmp_path):
    library.add(
        {"src/shelf/remind.py": f'# reminders for overdue loans\nSIGNING_KEY = "{HIDDEN}"\n', ".gitignore": "*.log\n"}
    )
    library.add({"late.log": "overdue loans reminders: ignored words\n"}).git("add", "-f", "late.log")
    (library.root / "src/shelf/overdue.py").symlink_to("draft.py")
    library.commit()
    library.add({"src/shelf/draft.py": "def overdue_loans():\n    return 'reminders in untracked words'\n"})
    library.add({"docs/decisions.md": "# Decisions\n\n## Reminders\n\nDecision: Reminders stay in untracked words.\n"})
    library.run("gate", "ticket.md", "--assist", f"cat > {shlex.quote(str(tmp_path / 'prompt'))}")
    prompt = (tmp_path / "prompt").read_text()
    assert f'SIGNING_KEY = "{MASK}"' in prompt
    assert "untracked words" not in prompt and "ignored words" not in prompt and not leaks(prompt)


@pytest.mark.parametrize(
    "command",
    ["claude -p", "/opt/bin/codex exec -", "X=1 timeout 9 gemini|tail -1", "sh -c 'cat | \"copilot\" -s'", "npx -y @anthropic-ai/claude-code@2 -p", "pi -p", "./codex-x86_64-unknown-linux-musl exec", "claude-2.1.3 -p", "cursor-agent -p"],
)  # fmt: skip
def test_an_agent_is_known_however_it_is_called(command):
    assert names_an_agent(command)


@pytest.mark.parametrize(
    "command", ["ollama run llama3", "python api.py", "cat /home/pi/reply.json", "pip-tool --claudette"]
)
def test_another_program_is_no_agent(command):
    assert not names_an_agent(command)


@pytest.mark.parametrize(("name", "starts_inside"), [("claude", False), ("my-model", True)])
def test_only_an_agent_starts_away_from_the_repository(library, tmp_path, monkeypatch, name, starts_inside):
    seen = tmp_path / "seen"
    library.add({f"bin/{name}": f'#!/bin/sh\n(pwd -P; ls -A) > "{seen}"\necho \'{{"questions": []}}\'\n', "tmp/a": ""})
    monkeypatch.chdir(library.root)
    monkeypatch.setattr("tempfile.tempdir", str(library.root / "tmp"))
    assert "no second opinion" not in library.run("gate", "ticket.md", "--assist", f"./bin/{name} -p").err
    folder, *names = seen.read_text().splitlines()
    assert Path(folder).is_relative_to(library.root) == starts_inside
    assert starts_inside or ("README.md" in names and "bin" not in names)  # only what is tracked
