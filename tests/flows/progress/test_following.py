"""`status`, `next` and `done`: following a plan to its end."""

import json
import os
import subprocess
import sys
import time

import pytest
import yaml

from groundrules.session import plans
from groundrules.session.progress.finishing import Finishing
from groundrules.tui.done import DoneApp
from groundrules.tui.overview import OverviewApp
from support import EXPORT_PLAN, PLAN_PATH, PRD, Project, at_rest, loaded, press, screen_text

STORE, CLI = "src/shelf/store.py", "src/shelf/cli.py"


@pytest.fixture
def planned(library):
    library.add({PLAN_PATH: EXPORT_PLAN}).commit("plan the export")
    return library


def touch(project, *paths):
    project.add({path: project.read(path) + "MORE = 1\n" for path in paths})
    return project


def states(project):
    return {row["num"]: row for row in project.run("status", "--json").json["result"]["plans"][0]["slices"]}


def done(project, num, *flags):
    return project.run("done", num, "--yes", "--json", *flags)


def test_status_gives_waves_and_what_blocks_and_changes_nothing(planned):
    before = planned.contents()
    board = planned.run("status", "--json").json["result"]["plans"][0]
    assert board["waves"] == [[1, 3], [2]] and (board["done"], board["total"]) == (0, 3)
    assert [(row["state"], row["blocked_by"]) for row in board["slices"]] == [
        ("ready", []),
        ("blocked", [1]),
        ("ready", []),
    ]
    assert "waits for 1" in planned.run("status").out and planned.contents() == before


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda p: p.git("mv", STORE, "src/shelf/books.py"), "was renamed to src/shelf/books.py"),
        (lambda p: p.git("rm", "-q", STORE), "was removed"),
        (lambda p: touch(p, STORE), "was changed"),
    ],
    ids=["renamed", "removed", "changed"],
)
def test_other_work_makes_a_slice_stale(planned, change, said):
    change(planned)
    planned.commit("other work")
    found = states(planned)
    assert found[1]["state"] == "stale" and said in found[1]["stale"][0] and found[3]["state"] == "ready"
    assert f"plan --amend {PLAN_PATH} --slice 1" in planned.run("status").out


def test_an_assumption_that_no_longer_holds_makes_it_stale(library):
    assuming = EXPORT_PLAN.replace("open_assumptions: []", "open_assumptions: ['`export_csv` does not exist yet']")
    library.add({PLAN_PATH: assuming}).commit()
    assert states(library)[1]["state"] == "ready"
    library.add({"src/shelf/export.py": "def export_csv():\n    return ''\n"}).commit()
    assert "no longer holds" in states(library)[1]["stale"][0]


def test_work_on_a_slice_that_was_handed_out_is_progress(planned):
    planned.run("next")
    assert states(planned)[1]["state"] == "ready"
    row = states(touch(planned, STORE))[1]
    assert (row["state"], row["stale"]) == ("in_progress", [])


def test_the_brief_stands_alone_and_is_all_of_standard_output(planned):
    before = planned.contents()
    result = planned.run("next")
    for part in (
        "Lists cannot leave the app.",
        "Return each book's title and author from `load_books`.",
        f"- `{STORE}`",
        "- Standard library only",
        "- Importing",
        "- [ ] Two stored books give two pairs",
        "uv run pytest",
        f"groundrules done 1 --plan {PLAN_PATH} --yes",
    ):
        assert part in result.out
    assert result.out.startswith("# Read the books\n") and "shelf export" not in result.out
    assert "README" not in result.out and planned.contents() == before
    assert planned.run("next", "--json").json["result"]["brief"] == result.out


def test_the_brief_says_what_every_slice_before_it_makes(library):
    chain = yaml.safe_load(EXPORT_PLAN)
    chain["slices"][2] |= {"deps": [2], "title": "Describe both", "what": "Describe both in README.md."}
    library.add({PLAN_PATH: yaml.safe_dump(chain)})
    built = library.run("next", "--slice", 3).out.partition("## Builds on")[2]
    assert f"- Slice 1 (not started): Return each book's title and author from `load_books`. In `{STORE}`." in built
    assert "- Slice 2 (not started): " in built


def test_the_gate_holds_the_brief_back_until_its_finding_is_assumed(planned):
    planned.git("mv", STORE, "src/shelf/books.py")
    planned.commit()
    result = planned.run("next")
    assert (result.code, result.out) == (1, "") and "--assume" in result.err
    assert "renamed to src/shelf/books.py" in planned.run("next", "--assume").out


def test_no_slice_is_ready(library):
    library.add({PLAN_PATH: EXPORT_PLAN.replace("execution_status: not_started", "execution_status: in_progress")})
    result = library.run("next", "--json")
    assert result.code == 0 and result.json["result"]["slice"] is None and "1 is in progress" in result.err


@pytest.mark.parametrize("command", [["next"], ["done", 1]])
def test_several_unfinished_plans_are_listed(planned, command):
    planned.add({"docs/other-plan.yaml": EXPORT_PLAN})
    result = planned.run(*command)
    assert result.code == 2 and PLAN_PATH in result.err and "docs/other-plan.yaml" in result.err


def test_done_is_refused_without_work_or_with_an_open_dependency(planned):
    touch(planned, CLI)
    before = planned.contents()
    idle, early = done(planned, 1), done(planned, 2)
    assert idle.code == 1 and "none of its files has changed" in idle.err and idle.json["result"]["outside"] == [CLI]
    assert early.code == 1 and "waits for slice 1" in early.err
    assert planned.contents() == before


def test_force_is_recorded(planned, tmp_path):
    assert done(planned, 1, "--force").json["result"]["forced"]
    assert "none of its files" in yaml.safe_load(planned.read(PLAN_PATH))["slices"][0]["done_forced"]
    assert json.loads(next(tmp_path.rglob("decisions.log.jsonl")).read_text())["event"] == "SLICE_DONE_FORCED"


@pytest.mark.parametrize("commits", [True, False], ids=["committed", "uncommitted"])
@pytest.mark.parametrize("end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_done_changes_one_line_and_can_be_undone(library, commits, end):
    text = EXPORT_PLAN.replace("\n", end).removesuffix(end)
    library.add({PLAN_PATH: text}).commit()
    touch(library, STORE, "CHANGELOG.md", "tests/test_loans.py")
    if commits:
        library.commit()
    assert "add --yes" in library.run("done", 1).err and library.read(PLAN_PATH) == text
    result = done(library, 1).json["result"]
    assert (result["changed"], result["unchanged"], result["outside"]) == (
        [STORE],
        [],
        ["CHANGELOG.md", "tests/test_loans.py"],
    )
    assert library.read(PLAN_PATH) == text.replace("not_started", "done", 1)
    assert library.run("undo", "--yes").code == 0 and library.read(PLAN_PATH) == text


def test_one_slices_work_does_not_count_for_the_next(library):
    library.add({PLAN_PATH: EXPORT_PLAN.replace(f"files: [{CLI}]", f"files: [{STORE}]")}).commit()
    assert done(touch(library, STORE), 1).code == 0
    assert "since an earlier slice was marked done" in done(library, 2).err
    assert done(touch(library, STORE), 2).code == 0


@pytest.mark.parametrize(("recipe", "code"), [("true", 0), ("false", 1)])
def test_prove_runs_the_projects_tests_and_never_the_plans(project, recipe, code):
    plan = EXPORT_PLAN.replace("Add a test to tests/test_loans.py.", "Run `touch planted`.")
    project.add({"Makefile": f"test:\n\t{recipe}\n", STORE: "def load_books(): ...\n", PLAN_PATH: plan}).commit()
    result = done(touch(project, STORE), 1, "--prove")
    assert result.code == code and result.json["result"]["proof"]["run"] == "make test"
    assert result.json["result"]["done"] is (code == 0) and not (project.root / "planted").exists()


def test_the_last_slice_completes_the_plan(planned):
    touch(planned, STORE, CLI, "README.md")
    assert [done(planned, num).json["result"]["completed"] for num in (1, 3, 2)] == [False, False, True]
    assert yaml.safe_load(planned.read(PLAN_PATH))["meta"]["status"] == "completed"
    assert planned.run("status", "--json").json["result"] == {"plans": [], "finished": 1, "unreadable": []}
    assert planned.run("validate", planned.root / PLAN_PATH).code == 0


def test_a_phases_plan_moves_the_roadmap_on_in_the_same_diff(project):
    project.add({"prd.md": PRD}).run("start", "--from", "prd.md", "--yes")
    results = [done(project, piece["num"], "--force") for piece in project.plan("--phase", 1, "--assume")["slices"]]
    assert [file["path"] for file in results[-1].json["result"]["files"]][1:] == [
        ".planning/ROADMAP.md",
        ".planning/STATE.md",
    ]
    roadmap = project.read(".planning/ROADMAP.md")
    assert "- [x] Phase 1" in roadmap and "- [ ] Phase 2" in roadmap and "| Complete |" in roadmap
    assert "groundrules plan --phase 2" in project.read(".planning/STATE.md")
    assert "Lending: groundrules plan --phase 2" in project.run("status").out


def test_after_a_rebase(planned):
    planned.git("checkout", "-q", "-b", "work", "HEAD~1")
    touch(planned, "CHANGELOG.md").commit("upstream")
    planned.git("rebase", "-q", "work", "main")
    assert done(planned, 1).code == 1
    touch(planned, STORE).commit()
    assert done(planned, 1).json["result"]["outside"] == []


def test_a_shallow_clone_says_what_it_cannot_see(planned, tmp_path):
    touch(planned, STORE).commit()
    planned.git("clone", "-q", "--depth", 1, f"file://{planned.root}", tmp_path / "shallow")
    clone = Project(tmp_path.resolve() / "shallow", git=False)
    assert "shallow" in clone.run("status").out
    result = done(clone, 1)
    assert result.code == 0 and "shallow" in result.json["result"]["unchecked"][0]


def test_without_git(tmp_path):
    folder = Project(tmp_path.resolve() / "bare", git=False).add(
        {STORE: "def load_books(): ...\n", CLI: "", "README.md": "", PLAN_PATH: EXPORT_PLAN}
    )
    assert "Not checked" in folder.run("status").out and folder.run("next").out.startswith("# Read the books")
    result = done(touch(folder, STORE), 1)
    assert result.code == 0 and "no git history" in result.json["result"]["unchecked"][0]


def test_two_agents_finishing_at_once_are_both_recorded(planned):
    touch(planned, STORE, "README.md")
    command = [sys.executable, "-m", "groundrules", "-C", planned.root, "done", "--yes"]
    agents = [subprocess.Popen([*command, num], stdout=subprocess.DEVNULL) for num in "13"]
    assert [agent.wait() for agent in agents] == [0, 0]
    assert [row["state"] for row in states(planned).values()] == ["done", "ready", "done"]


def test_a_plan_that_changed_after_it_was_read_gets_the_same_line(planned):
    late = Finishing(touch(planned, STORE, "README.md").root, plans.named(planned.root, PLAN_PATH), 1)
    done(planned, 3)
    late.write_among_others()
    assert planned.read(PLAN_PATH).count("execution_status: done") == 2


async def test_the_board_copies_a_brief_and_leads_to_amending(planned):
    async with OverviewApp(planned.root).run_test(size=(80, 24)) as pilot:
        await loaded(pilot)
        assert "0 of 3 done" in screen_text(pilot) and "no instruction file" in screen_text(pilot)
        await press(pilot, "c")
        await at_rest(pilot, lambda: pilot.app.clipboard)
        assert pilot.app.clipboard == planned.run("next").out
        await press(pilot, "down", "a")
    assert pilot.app.command == ["plan", "--amend", str(planned.root / PLAN_PATH), "--slice", "3"]


async def test_done_in_the_app_writes_only_after_the_diff(planned):
    finishing = Finishing(touch(planned, STORE).root, plans.named(planned.root, PLAN_PATH), 1)
    async with DoneApp(finishing).run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter")
        assert "execution_status: done" in screen_text(pilot) and planned.read(PLAN_PATH) == EXPORT_PLAN
        await press(pilot, "w")
    assert states(planned)[1]["state"] == "done"


def test_a_failing_run_is_not_held_against_the_test_command(project):
    project.add({"Makefile": "test:\n\tfalse\n", STORE: "def load_books(): ...\n", PLAN_PATH: EXPORT_PLAN}).commit()
    assert done(touch(project, STORE), 1, "--prove").code == 1
    assert "`make test`" in project.init()


def test_uncommitted_work_counts_although_the_plan_was_saved_after_it(library):
    touch(library, STORE).add({PLAN_PATH: EXPORT_PLAN})
    assert done(library, 3).code == 1 and done(library, 1).code == 0


def test_work_counts_that_was_committed_before_the_plan_was(library):
    library.add({PLAN_PATH: EXPORT_PLAN})
    os.utime(library.root / PLAN_PATH, (time.time() - 1,) * 2)
    for path in (STORE, CLI, "README.md"):
        os.utime(library.root / path, (0, 0))
    touch(library, STORE).git("commit", "-qm", "work", STORE)
    library.commit("the plan")
    assert done(library, 3).code == 1 and done(library, 1).code == 0


def test_slices_that_share_a_file_can_be_marked_after_a_commit_each(library):
    library.add({PLAN_PATH: EXPORT_PLAN.replace(f"files: [{CLI}]", f"files: [{STORE}]")}).commit()
    touch(library, STORE).commit("one")
    touch(library, STORE).commit("two")
    assert [done(library, num).code for num in (1, 2)] == [0, 0]


def test_without_git_a_new_file_still_has_to_be_there(tmp_path):
    plan = EXPORT_PLAN.replace(f"[{STORE}]", "[src/export.py (new)]")
    result = done(Project(tmp_path.resolve() / "bare", git=False).add({PLAN_PATH: plan}), 1)
    assert result.code == 1 and "src/export.py has not been made" in result.err


def test_the_critiques_assumptions_reach_the_board_and_the_brief(library):
    assumptions = "[{text: Rows fit in memory, status: falsified}, {text: Titles are short, status: verified}]"
    library.add({PLAN_PATH: f"{EXPORT_PLAN}critique: {{reviewed_at: today, assumptions: {assumptions}}}\n"})
    assert states(library)[1]["stale"] == ["“Rows fit in memory” no longer holds"]
    brief = library.run("next").out
    assert "- Rows fit in memory (falsified)" in brief and "Titles are short" not in brief


def test_next_tells_of_other_work_on_the_slices_files(planned):
    touch(planned, STORE).commit("other work")
    result = planned.run("next")
    assert "slice 1 is stale" in result.err and f"- `{STORE}` (was changed in " in result.out


def test_a_ready_slice_in_a_later_wave_says_why(library):
    library.add({PLAN_PATH: EXPORT_PLAN.replace("[README.md]", f"[{STORE}]")})
    assert "shares a file with 1" in library.run("status").out


async def test_done_on_the_board_comes_back_to_the_board(planned):
    async with OverviewApp(planned.root).run_test(size=(100, 24), notifications=True) as pilot:
        await loaded(pilot)
        await press(pilot, "d")
        assert "Slice 1 is not done" in screen_text(pilot)
        touch(planned, STORE)
        await press(pilot, "d", "w")
        await loaded(pilot)
        assert "1 of 3 done" in screen_text(pilot)


async def test_undo_on_the_board_comes_back_to_the_board(planned):
    async with OverviewApp(planned.root).run_test(size=(100, 24), notifications=True) as pilot:
        await loaded(pilot)
        await press(pilot, "u")
        assert "nothing to undo" in screen_text(pilot).lower()
        done(touch(planned, STORE), 1)
        await press(pilot, "u", "f1")
        assert "EDITOR" not in screen_text(pilot)
        await press(pilot, "escape", "w")
        await loaded(pilot)
        assert "0 of 3 done" in screen_text(pilot) and planned.read(PLAN_PATH) == EXPORT_PLAN


def test_next_passes_over_a_slice_that_is_being_worked_on(planned):
    assert [planned.run("next", "--json").json["result"]["slice"] for _ in range(2)] == [1, 1]
    assert touch(planned, STORE).run("next", "--json").json["result"]["slice"] == 3


def test_status_tells_of_a_plan_that_it_cannot_read(library):
    library.add({PLAN_PATH: EXPORT_PLAN + "  bad: [\n"})
    assert PLAN_PATH in library.run("status", "--json").json["result"]["unreadable"][0]
    assert library.run("status").out.startswith("1 plan cannot be read")


def test_a_plan_can_be_read_from_standard_input_but_not_written(library):
    for command, code, said in (
        ("status", 0, "0 of 3 done"),
        ("next", 0, "## What to build"),
        ("done 1", 2, "its file"),
    ):
        line = [sys.executable, "-m", "groundrules", *command.split(), "--plan", "-"]
        result = subprocess.run(line, cwd=library.root, input=EXPORT_PLAN, capture_output=True, text=True, check=False)
        assert result.returncode == code and said in result.stdout + result.stderr


def test_line_mode_opens_on_the_status_and_needs_a_reply_to_finish(planned):
    assert "0 of 3 done" in planned.run("--plain", typed="").out
    assert touch(planned, STORE).run("done", 1, "--plain", typed="").code == 130


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_under_the_brief_is_no_crash(planned):
    line = f"'{sys.executable}' -m groundrules next > /dev/full"
    result = subprocess.run(line, shell=True, cwd=planned.root, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (2, "groundrules: cannot write the output: No space left on device\n")
