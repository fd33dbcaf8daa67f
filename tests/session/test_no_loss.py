"""Work that outlives an undo, a stash, a move, a sparse checkout, a merge and another tool's save."""

import contextlib
import json
import re
import shutil
import subprocess

import pytest
import yaml

from groundrules.system.state import state_home
from support import EXPORT_PLAN, PLAN_PATH, RECORD, Project

REWRITE = {"existing_file": "rewrite"}


def test_typed_answers_come_back_after_an_undo(shelf):
    shelf.run("init", "--plain", typed="o\nA careful answer\nr\ny\ny\ny\n")
    written = shelf.read()
    assert "answers are kept" in shelf.run("undo", "--yes").err and "AGENTS.md" not in shelf.contents()
    assert "A careful answer" in written and shelf.init() == written


def test_a_plan_s_answers_come_back_after_an_undo(library):
    first = library.plan("ticket.md", answers={"slice-1/donewhen.1": "A careful criterion holds."})
    library.run("undo", "--yes")
    assert "A careful criterion holds." in library.plan("ticket.md")["slices"][0]["done_when"]
    assert "A careful criterion holds." in first["slices"][0]["done_when"]


def test_an_undo_takes_back_the_consent_to_rewrite(shelf):
    shelf.add({"AGENTS.md": "- Mine.\n"}).run("init", "--plain", "--yes", typed="rewrite\nr\n")
    assert "Mine" not in shelf.read()
    shelf.run("undo", "--yes")
    assert "Mine" in shelf.init()


def test_the_answers_of_two_undone_writes_are_both_kept(shelf):
    shelf.init({"rules": "The first rule."})
    shelf.init({"rules": "The second rule."})
    shelf.run("undo", "--yes")
    kept = re.search(r"earlier answer is in (\S+)", shelf.run("undo", "--yes").err)[1]
    assert "The first rule." in (state_home() / kept).read_text() and "The second rule." in shelf.init()


@pytest.mark.parametrize("flags", [("-u",), ()])
def test_a_write_can_be_undone_once_it_is_back_from_a_stash(shelf, flags):
    before = shelf.add({"AGENTS.md": "- Mine.\n"}).commit().contents()
    shelf.init(REWRITE)
    shelf.git("stash", *flags)
    assert shelf.run("undo", "--yes").code == 0 and shelf.run("undo", "--yes").code == 1
    shelf.git("stash", "pop")
    assert shelf.run("undo", "--yes").code == 0 and shelf.contents() == before


def test_undo_gets_past_a_write_that_was_taken_back_by_hand(shelf):
    before = shelf.contents()
    shelf.init()
    shelf.commit().init({"rules": "A rule."})
    shelf.git("restore", ".")
    assert "already" in shelf.run("undo", "--yes").out
    assert shelf.run("undo", "--yes").code == 0 and shelf.contents() == before


@pytest.mark.parametrize("has_git", [True, False])
def test_what_is_stored_follows_a_move_and_not_a_copy(tmp_path, has_git):
    first = Project(tmp_path / "shelf", has_git).add({"AGENTS.md": "- Mine.\n", "Makefile": "test:\n\tpytest\n"})
    first.init(REWRITE)
    copy = Project(shutil.copytree(first.root, tmp_path / "copy", symlinks=True), git=False)
    assert "nothing to undo" in copy.run("undo", "--yes").err
    moved = Project(first.root.rename(tmp_path / "moved"), git=False)
    assert "nothing to undo" in Project(tmp_path / "other", has_git).add({"AGENTS.md": "x"}).run("undo", "--yes").err
    assert moved.run("undo", "--yes").code == 0 and moved.read() == "- Mine.\n"


@pytest.mark.parametrize("flag", ["--yes", "--dry-run"])
@pytest.mark.parametrize(("hidden", "command"), [(RECORD, "init"), (".planning/PROJECT.md", "start")])
def test_a_file_that_a_sparse_checkout_hides_is_not_replaced(project, hidden, command, flag):
    shelf = project.as_shelf()
    shelf.add({hidden: "version: 1\n"}).commit().git("sparse-checkout", "set", "src")
    before = shelf.contents()
    result = shelf.run(command, flag)
    assert (result.code, result.out, shelf.contents()) == (1, "", before)
    assert f"`git sparse-checkout add {hidden.partition('/')[0]}`" in result.err


def test_a_sparse_checkout_hides_no_evidence_and_no_path_for_good(shelf):
    shelf.add(
        {
            "docs/CONTRIBUTING.md": "# Contributing\n\nSign off every commit with `git commit -s`.\n",
            "scripts/lint.sh": "#!/bin/sh\n",
        }
    )
    shelf.commit().init()
    text = shelf.add({"AGENTS.md": f"{shelf.read()}- `./scripts/lint.sh`\n- See `docs/`\n"}).commit().read()
    shelf.git("sparse-checkout", "set", "src", ".groundrules")
    assert shelf.run("check").code == 0
    assert set(text.split("\n")) <= set(shelf.init({"existing_file": "update"}).split("\n"))


def test_our_bridge_switches_off_no_file_that_a_sparse_checkout_hides(project):
    shelf = project.as_shelf()
    shelf.add({".claude/AGENTS.md": "- Mine.\n"}).commit().git("sparse-checkout", "set", "src")
    assert ".claude/AGENTS.md" in shelf.run("init", "--yes").err and "CLAUDE.md" not in shelf.contents()


def test_undo_data_stays_with_a_repository_whose_name_a_clone_takes(shelf):
    shelf.add({"AGENTS.md": "- Mine.\n"}).init(REWRITE)
    old = Project(shelf.root.rename(shelf.root.with_name("old")), git=False)
    Project(shelf.root).run("scan")
    assert old.run("undo", "--yes").code == 0 and old.read() == "- Mine.\n"


def test_a_write_that_noted_neither_place_nor_answers_is_undone_after_a_rename(shelf):
    shelf.init({"rules": "A careful answer."})
    [entry], [place] = state_home().rglob("000001.json"), state_home().rglob("place.json")
    entry.write_text(json.dumps(json.loads(entry.read_text()) | {"interviews": {}}))
    place.unlink()
    moved = Project(shelf.root.rename(shelf.root.with_name("moved")), git=False)
    assert moved.run("undo", "--yes").code == 0 and "AGENTS.md" not in moved.contents()
    assert "A careful answer." in moved.init()


def test_a_conflict_in_a_code_block_is_named_while_git_has_it_open(shelf):
    shelf.add({"AGENTS.md": "```\na\n```\n"}).commit().git("branch", "other")
    for branch in ("other", "main"):
        shelf.git("checkout", "-q", branch)
        shelf.add({"AGENTS.md": f"```\n{branch}\n```\n"}).commit()
    with contextlib.suppress(subprocess.CalledProcessError):
        shelf.git("merge", "other")
    assert "AGENTS.md:2: This is an unresolved merge conflict" in shelf.run("check").out


def without_markers(text):
    return re.sub(r"(?m)^(<{7}|={7}|>{7}).*\n", "", text)


@pytest.mark.parametrize("base", [None, "", "Close loans.\n", "Close loans.\nCount books.\n"])
@pytest.mark.parametrize("record", ["both", "--ours", "--theirs", "our answers"])
def test_two_teammates_each_add_a_rule_and_keep_both(shelf, base, record):
    if base is not None:
        shelf.init({"rules": base.strip()} if base else None)
    shelf.commit().git("branch", "other")
    rules = {"other": "Never delete loans.", "main": "Keep prices in cents."}
    for branch, rule in rules.items():
        shelf.git("checkout", "-q", branch)
        shelf.init({"rules": (base or "") + rule})
        shelf.commit()
    with contextlib.suppress(subprocess.CalledProcessError):
        shelf.git("merge", "other")
    assert re.search(r"record\.yaml:\d+: an unresolved merge conflict", shelf.run("init", "--yes").err)
    both = without_markers(shelf.read(RECORD))
    if record == "our answers":
        both = shelf.git("show", f"main:{RECORD}").partition("written:")[0] + "".join(both.partition("written:")[1:])
    shelf.add({"AGENTS.md": without_markers(shelf.read()), RECORD: both})
    if record.startswith("--"):
        shelf.git("checkout", record, RECORD)
    text = shelf.init()
    assert [text.count(rule) for rule in rules.values()] == [1, 1] and shelf.init() == text
    if record == "both":
        assert set(rules.values()) <= set(yaml.safe_load(shelf.read(RECORD))["answers"]["rules"]["text"].split("\n"))


CONFLICT = "# A\n\n<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> other\n"


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("AGENTS.md", "check"),
        ("AGENTS.md", "init --yes"),
        ("package.json", "scan"),
        ("pyproject.toml", "scan"),
        ("Makefile", "scan"),
        ("CONTRIBUTING.md", "scan"),
        (".github/workflows/ci.yml", "scan"),
        (".groundrules/banks/init.yaml", "init"),
        ("docs/decisions.md", "gate ticket.md"),
        ("ticket.md", "plan ticket.md"),
        ("prd.md", "start --from prd.md"),
        ("a.yaml", "init --answers a.yaml"),
        (PLAN_PATH, f"validate {PLAN_PATH}"),
        (PLAN_PATH, "next"),
        (".planning/ROADMAP.md", "plan --phase 1"),
        (".planning/ROADMAP.md", "status"),
    ],
)
def test_conflict_markers_are_named(library, path, command):
    before = library.add({path: CONFLICT}).contents()
    result = library.run(*command.split())
    assert re.search(rf"{re.escape(path)}:3: .*unresolved merge conflict", result.out + result.err)
    assert library.contents() == before


def test_a_conflict_among_the_commands_of_agents_md_is_named(shelf):
    assert "AGENTS.md:4: This is an unresolved" in shelf.add({"AGENTS.md": f"```sh\n{CONFLICT}```\n"}).run("check").out


def test_markers_in_a_code_block_are_an_example(library):
    library.add({"ticket.md": f"{library.read('ticket.md')}\n## Notes\n\n```\n{CONFLICT}```\n"})
    assert "conflict" not in library.run("gate", "ticket.md").err


BLOCK = "```sh\nmake db-reset \\\n\tSEED=1\n\n# none\n```"


@pytest.mark.parametrize(
    ("question", "typed", "written"),
    [
        ("rules", f"Reset first:\n{BLOCK}\nThen test.", "- Reset first:\n  ```sh\n  make db-reset \\\n  \tSEED=1\n\n  # none\n  ```\n- Then test.\n"),
        ("rules", BLOCK, f"## Rules\n\n{BLOCK}\n"),
        ("verify", BLOCK, "- Verify the change with the following:\n  ```sh\n"),
        ("rules", "Reset:\n\n    make a\n    make b", "- Reset:\n\n      make a\n      make b\n"),
        ("rules", "Open:\n```\nmake a", "- Open:\n  ```\n  make a\n  ```\n"),
        ("rules", "- Never:\n  - push\n  - rebase\n- Be brief.", "- Never:\n  - push\n  - rebase\n- Be brief.\n"),
    ],
)  # fmt: skip
def test_a_block_in_an_answer_stays_a_block_and_goes_as_one(shelf, question, typed, written):
    text = shelf.init({question: typed})
    assert written in text and shelf.init() == text
    shelf.add({"AGENTS.md": text.replace("\n", "\r\n")})
    assert shelf.init() == text.replace("\n", "\r\n")
    assert "```" not in (changed := shelf.init({question: "Be kind now."})) and "push" not in changed


def test_a_block_in_a_plan_s_answers_stays_code(library):
    answers = {"slice-1/donewhen.1": "It passes:\n```sh\nmake test\n```", "slice-1/donewhen.0": f"Run this:\n{BLOCK}"}
    assert "It passes: `make test`" in library.plan("ticket.md", answers=answers)["slices"][0]["done_when"]
    assert f"Run this:\n{BLOCK}\n" in library.run("next", "--assume").out


def save_as_wipnote(project, path):
    data = yaml.safe_load(project.read(path))
    known = ("id", "title", "description", "created_at", "status", "priority", "schema_version", "version")
    data["meta"] = {key: value for key, value in data["meta"].items() if key in known}
    project.add({path: yaml.safe_dump(data)})


def test_a_plan_outlives_wipnote_s_save(library):
    meta = library.plan("ticket.md", "--out", "plan.yaml")["meta"]
    brief = library.run("next", "--assume", "--slice", 3).out
    save_as_wipnote(library, "plan.yaml")
    shutil.rmtree(state_home())
    assert "Nobody has said" in brief and library.run("next", "--assume", "--slice", 3).out == brief
    library.run("done", "1", "--force", "--yes")
    assert yaml.safe_load(library.read("plan.yaml"))["meta"]["open_assumptions"] == meta["open_assumptions"]


def test_a_plan_without_the_copy_has_its_assumptions_from_git(library):
    library.add({PLAN_PATH: EXPORT_PLAN.replace("assumptions: []", "assumptions: [Titles hold no comma]")}).commit()
    save_as_wipnote(library, PLAN_PATH)
    result = library.run("next", "--assume")
    assert "- Titles hold no comma" in result.out and "taken from commit" in result.err


def test_assumptions_that_are_gone_for_good_are_said_to_be(library):
    plan = library.plan("ticket.md", "--out", "plan.yaml")
    del plan["design"]["comment"]
    save_as_wipnote(library.add({"plan.yaml": yaml.safe_dump(plan)}), "plan.yaml")
    assert "open_assumptions are gone" in library.run("next", "--assume").out


def test_finishing_a_plan_leaves_it_valid(library):
    plan = EXPORT_PLAN.replace("status: active", "status: finalized\n  schema_version: v3")
    library.add({PLAN_PATH: plan}).commit()
    for number in "123":
        library.run("done", number, "--force", "--yes")
    assert library.run("validate", PLAN_PATH).code == 0 and library.run("status", "--json").json["result"]["finished"]
