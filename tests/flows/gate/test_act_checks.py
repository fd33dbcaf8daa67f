"""The gate's act mode: reading a plan or a SPEC, drift, and the five checks."""

import os

import pytest
import yaml

from groundrules.evidence.drift import drift
from groundrules.flows.gate.act.as_request import as_request
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.plan_view import of_plan, of_spec
from groundrules.flows.gate.checks import assumptions, coverage, criteria
from groundrules.flows.gate.checks import drift as drift_check
from groundrules.flows.gate.checks import plan as plan_check
from groundrules.model.drift import Fate
from groundrules.model.request import Kind, Source
from groundrules.plans.file import stored
from groundrules.request.parser import parse
from groundrules.session.gate.repo_context import repo_context
from support import LIBRARY, Project

PLAN = ".wipnote/plans/plan-0000abcd.yaml"
LOANS, CLI, STORE = "src/shelf/loans.py", "src/shelf/cli.py", "src/shelf/store.py"
GOALS = ["G1: Late loans are listed", "G2: Borrowers are reminded"]
FIRST = {
    "num": 1,
    "title": "Find late loans",
    "what": "Make `overdue_loans` return those past their date.",
    "why": "Serves G1.",
    "files": [LOANS],
    "done_when": ["A loan due yesterday is returned"],
}
SECOND = {
    "num": 2,
    "title": "The remind command",
    "what": "Print a line for each borrower.",
    "why": "Serves G2.",
    "files": [CLI],
    "deps": [1],
    "done_when": ["Two borrowers give two lines"],
}
SPEC = """---
readiness: assumptions
readiness_report: report-1
open_assumptions: ["Dates are local", "Books have one borrower"]
---
# SPEC: Reminders
### §4.2 Behaviours
| B-ID | Given | When | Then |
|---|---|---|---|
| B-1 | a late loan | I list loans | it is marked |
| B-2 | two borrowers | I remind | two lines are printed |
| B-3 | no loans | I remind | nothing is printed |
### §4.3 Forbidden outcomes
| ID | Never |
|---|---|
| AB-1 | A loan is changed |
### §4.5 Slices
| Slice | Scope | B-IDs | Depends on | DONE |
|---|---|---|---|---|
| F0 | Marking, in `src/shelf/loans.py` | B-1, AB-1 | - | The list shows a star |
| F1 | The command | B-2..B-3, AB-1 | F0 | It prints two lines |
"""


@pytest.fixture
def library(tmp_path):
    project = Project(tmp_path / "library").add(LIBRARY)
    project.commit("Start")
    return project


def write(project, first=(), second=(), *more, goals=GOALS, **meta):
    design = {"problem": "Lenders forget.", "goals": goals, "constraints": ["Not in scope: E-mail", "None stated"]}
    slices = [FIRST | dict(first), SECOND | dict(second), *more]
    data = {"meta": {"id": "plan-0000abcd", "title": "Reminders", **meta}, "design": design, "slices": slices}
    return project.add({PLAN: yaml.safe_dump(data, sort_keys=False, allow_unicode=True)})


def planned(project, *arguments, **keywords):
    write(project, *arguments, **keywords).commit("Plan")
    return project


def case(project, path=PLAN):
    source = Source(path, project.read(path))
    if path.endswith(".yaml"):
        plan = stored(path, source.text.encode()).plan
        request, plan_view = as_request(plan, source), of_plan(plan, path)
    else:
        request = parse([source])
        plan_view = of_spec(request)
    drifted = drift(project.root, path, plan_view.created_at, plan_view.paths)
    return ActContext(request, repo_context(project.root, project.scan()), plan_view, drifted)


def findings(project, path=PLAN):
    """Of all five checks, so that each test also shows the others silent."""
    given = case(project, path)
    checks = (assumptions, coverage, plan_check, drift_check, criteria)
    found = [finding for check in checks for finding in check.examine(given).findings]
    for finding in found:
        assert finding.id.startswith(f"{finding.lens}-")
        assert len(finding.question) <= 115
        assert 2 <= len(finding.options) <= 3
        assert all(quote.text for quote in finding.evidence)
    return found


def raised(project, path=PLAN):
    return {finding.id: str(finding.severity) for finding in findings(project, path)}


def only(project, rule, severity="MAJOR", path=PLAN):
    [finding] = findings(project, path)
    assert (finding.id[: len(rule)], finding.severity) == (rule, severity)
    return finding


def spec(project, old="", new=""):
    assert old in SPEC
    return raised(project.add({"SPEC.md": SPEC.replace(old, new)}), "SPEC.md")


def test_a_sound_plan_and_a_sound_spec_raise_nothing(library):
    assert raised(planned(library)) == {}
    assert spec(library) == {}


def test_a_spec_is_read_with_its_front_matter_ranges_and_order():
    plan_view = of_spec(parse([Source("SPEC.md", SPEC)]))
    assert plan_view.open_assumptions == ("Dates are local", "Books have one borrower")
    assert [(goal.label, goal.citation.line) for goal in plan_view.goals[:2]] == [("B-1", 10), ("B-2", 11)]
    assert [(piece.name, piece.covers, piece.deps) for piece in plan_view.slices] == [
        ("F0", ("B-1", "AB-1"), ()),
        ("F1", ("B-2", "B-3", "AB-1"), ("F0",)),
    ]
    assert plan_view.paths == [LOANS]


def test_a_plan_as_a_request_holds_what_is_still_to_do(library):
    request = case(write(library, {"execution_status": "done"})).request
    assert [(each.kind, each.text, each.part) for each in request.statements] == [
        (Kind.PROBLEM, "Lenders forget.", ""),
        (Kind.GOAL, "Late loans are listed", ""),
        (Kind.GOAL, "Borrowers are reminded", ""),
        (Kind.NON_GOAL, "E-mail", ""),
        (Kind.STEP, "Print a line for each borrower.", "slice-2"),
        (Kind.CRITERION, "Two borrowers give two lines", "slice-2"),
        (Kind.CONTEXT, f"Files: `{CLI}`", "slice-2"),
    ]
    assert "Two borrowers" in library.read(PLAN).splitlines()[request.statements[5].citation.line - 1]


def test_a_plan_that_was_just_written_does_not_stop(library):
    goals = ["Make `overdue_loans` return late loans", "Greet happier neighbours", "Describe reminders in README.md"]
    ticket = (
        "# Reminders\n\nLoans get lost.\n\n## Constraints\n- No mail\n\n## Goals\n- "
        + "\n- ".join(goals)
        + "\n\n## Done when\n- `overdue_loans` returns 1 loan\n"
    )
    library.add({"ticket.md": ticket}).plan("ticket.md", "--out", PLAN, answers={"slices": goals[::2]})
    assert set(raised(library).values()) == {"MINOR"}
    library.add({PLAN: library.read(PLAN).replace("plan: not asked yet: G2", "plan: none stated: problem")})
    assert raised(library)["coverage-no-slice-g2"] == "MAJOR"


@pytest.mark.parametrize(
    ("assumption", "rule"),
    [
        ("`load_members` still returns a list", "assumptions-gone"),
        ("Dates stay in src/shelf/dates.py", "assumptions-gone"),
        ("`load_books` does not exist yet", "assumptions-now-exists"),
        ("There is no main function yet", "assumptions-now-exists"),
        ("There is no load_books helper.", "assumptions-now-exists"),
        ("reality-missing-store: src/shelf/store.py is new.", "assumptions-now-exists"),
    ],
)
def test_an_assumption_that_the_code_belies_stops(library, assumption, rule):
    only(write(library, open_assumptions=[assumption]), rule)


def test_assumptions_that_hold_or_promise_something_pass(library):
    entries = [
        "slice-1: assumed from evidence: files, risk",
        "`load_books` still returns rows",
        "`send_mail` does not exist yet",
        "A new `fine_for` holds the rule",
        "There is no export function yet",
        "There is no cache in `src/shelf/store.py`",
        "There is no `load_books` in src/shelf/cli.py",
        "`ThreadPoolExecutor` is fast enough",
        "Settings stay in config/shelf.toml",
        "drift-removed-x: Build slice-1 without src/shelf/old.py.",
        "Les dates restent locales",
    ]
    assert raised(write(library, open_assumptions=entries)) == {}


def test_an_assumption_about_a_file_that_moved_says_where_to(library):
    planned(library, open_assumptions=[f"Books come from {STORE}"]).git("mv", STORE, "src/shelf/db.py")
    assert "src/shelf/db.py" in only(library, "assumptions-gone").evidence[1].text


def test_what_a_finished_slice_built_breaks_no_assumption(library):
    write(library, {"execution_status": "done"}, open_assumptions=["`overdue_loans` does not exist yet"])
    assert raised(library) == {}


def test_an_assumption_against_a_decision_stops_unless_it_knowingly_sets_it_aside(library):
    record = "# 1. Storage\n\n## Status\n\nAccepted\n\n## Decision\n\nWe will not use Redis.\n"
    library.add({"docs/adr/0001-storage.md": record})
    finding = only(write(library, open_assumptions=["We use Redis for reminders"]), "assumptions-decision")
    assert finding.evidence[1].citation.path == "docs/adr/0001-storage.md"
    assert raised(write(library, open_assumptions=["decisions-storage: We use Redis for reminders"])) == {}


def test_a_goal_that_no_slice_cites_stops(library):
    assert raised(write(library, goals=[*GOALS, "G3: Late fines are added up"])) == {"coverage-no-slice-g3": "MAJOR"}
    write(library, goals=[*GOALS, "G3: Late fines are added up"], open_assumptions=["plan: not asked yet: G3"])
    assert raised(library) == {"coverage-no-slice-g3": "MINOR"}
    assert spec(library, "B-2..B-3", "B-2") == {"coverage-no-slice-b-3": "MAJOR"}


def test_goals_without_numbers_are_judged_by_their_words(library):
    first, second, goals = {"why": "Lenders ask."}, {"why": "See goal 3."}, ["List late loans", "Send reminders"]
    assert raised(write(library, first, second, goals=[*goals, "Fewer lost volumes", "延滞を知らせる"])) == {}
    write(library, first, second, goals=[*goals, "Fewer lost volumes", "Scan barcodes"])
    assert raised(library) == {"coverage-no-slice-g4": "MAJOR"}
    assert raised(write(library, first, {"why": "Too."}, goals=["Scan barcodes"])) == {}


def test_a_slice_that_serves_nothing_stops_unless_another_builds_on_it(library):
    extra = {
        "num": 3,
        "title": "Dark theme",
        "why": "Pretty.",
        "done_when": ["The page is black"],
        "files": ["README.md"],
    }
    assert raised(write(library, {}, {}, extra)) == {"coverage-orphan-slice-3": "MAJOR"}
    assert raised(write(library, {"deps": [3]}, {}, extra)) == {}
    row = "two lines |\n| F2 | Dark theme | - | F0 | The page is black |"
    assert spec(library, "two lines |", row) == {"coverage-orphan-f2": "MAJOR"}


def test_a_spec_without_slices_is_told_so_once(library):
    assert spec(library, SPEC[SPEC.index("### §4.5") :]) == {"coverage-no-slices": "MAJOR"}


def test_a_cycle_blocks_and_is_printed(library):
    assert "slice-1 -> slice-2 -> slice-1" in only(write(library, {"deps": [2]}), "plan-cycle", "BLOCKER").question
    assert spec(library, "AB-1 | - |", "AB-1 | F1 |") == {"plan-cycle": "BLOCKER"}


def test_an_order_against_the_numbers_is_no_cycle(library):
    turned = SPEC.replace("| F0 | It", "| - | It").replace("AB-1 | - | The", "AB-1 | F1 | The")
    assert spec(library, SPEC, turned) == {}
    phases = "# Loans\n## Phase 1: Screen\n- Show loans\n\nDepends on phase 2.\n## Phase 2: Storage\n- Add a table\n"
    assert spec(library, SPEC, phases) == {}


def test_waiting_for_a_slice_that_is_not_there_stops(library):
    assert raised(write(library, {}, {"deps": [7]})) == {"plan-missing-dependency-slice-7": "MAJOR"}
    assert spec(library, "| F0 | It", "| F7 | It") == {"plan-missing-dependency-f7": "MAJOR"}


def test_a_file_must_be_created_before_it_is_used(library):
    uses, creates = {"files": ["src/shelf/mail.py"]}, {"files": ["src/shelf/mail.py (new)"]}
    only(write(library, uses, creates), "plan-file-order")
    only(write(library, creates, uses | {"deps": []}), "plan-file-order")
    only(write(library, uses, uses | {"what": "Create `src/shelf/mail.py`."}), "plan-file-order")
    assert raised(write(library, creates, uses)) == {}
    only(write(library, uses, uses | {"deps": []}), "drift-absent", "MINOR")


def test_two_slices_may_share_a_goal_or_a_routine_check_but_not_a_behaviour(library):
    only(write(library, {}, {"done_when": FIRST["done_when"]}), "plan-claimed-twice")
    assert spec(library, "B-1, AB-1", "B-1, B-2") == {"plan-claimed-twice-b-2": "MAJOR"}
    routine = {"done_when": ["`pytest` passes"], "why": "Serves G1 and G2."}
    assert raised(write(library, routine, routine)) == {}


def test_unobservable_or_missing_criteria_stop(library):
    only(write(library, {"done_when": ["It works correctly"]}), "verifiability-unobservable-slice-1")
    only(write(library, {"done_when": ["None stated"]}), "verifiability-no-criterion-slice-1")
    assert spec(library, "It prints two lines", "Works as expected") == {"verifiability-unobservable-f1": "MAJOR"}


def test_one_good_criterion_a_trivial_slice_or_a_recorded_gap_does_not_stop(library):
    mixed = {"done_when": ["It works correctly", *FIRST["done_when"]]}
    only(write(library, mixed, {"done_when": [], "complexity": "trivial"}), "verifiability-trivial-slice-2", "MINOR")
    write(library, {"done_when": []}, open_assumptions=["slice-1: none stated: criteria"])
    only(library, "verifiability-known-gap", "MINOR")


@pytest.mark.parametrize("how", ["committed", "staged", "unstaged"])
def test_a_renamed_file_stops_and_is_followed(library, how):
    (planned(library).root / LOANS).rename(library.root / "src/shelf/lending.py")
    if how != "unstaged":
        library.git("add", "-A")
    if how == "committed":
        library.commit()
    assert "src/shelf/lending.py" in only(library, "drift-renamed").question


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_removed_file_stops(library, is_committed):
    (planned(library).root / CLI).unlink()
    if is_committed:
        library.commit()
    only(library, "drift-removed")


def test_a_changed_file_is_minor_until_a_named_symbol_goes(library):
    planned(library).add({LOANS: LIBRARY[LOANS] + "\nLIMIT = 3\n"}).commit("Limit loans")
    assert "Limit loans" in only(library, "drift-changed", "MINOR").evidence[1].text
    library.add({LOANS: "def late_loans():\n    return []\n"}).commit()
    only(library, "drift-symbol-gone-overdue-loans")
    library.add({"src/shelf/late.py": LIBRARY[LOANS]}).commit()
    only(library, "drift-changed", "MINOR")


def test_new_files_and_the_plans_own_work_are_not_drift(library):
    library.git("rm", "-q", STORE)
    library.commit()
    planned(library, {"execution_status": "in_progress"}, {"files": [LOANS, STORE, "src/shelf/mail.py (new)"]})
    library.add({LOANS: "def late_loans():\n    return []\n", "src/shelf/mail.py": "PORT = 25\n"}).commit()
    assert raised(library) == {"drift-absent-src-shelf-store-py": "MINOR"}


def test_recording_progress_does_not_hide_drift_but_rewriting_the_plan_does(library):
    planned(library).add({CLI: "def main():\n    pass\n"}).commit()
    planned(library, {"execution_status": "done"}, version=2, open_assumptions=["Dates are local"])
    only(library, "drift-changed", "MINOR")
    assert raised(planned(library, {"execution_status": "done"}, {"what": "Print each borrower once."})) == {}


def test_an_untracked_plan_goes_by_its_own_time(library):
    library.add({CLI: "def main():\n    pass\n"}).commit()
    assert raised(write(library)) == {}
    library.git("mv", LOANS, "src/shelf/lending.py")
    library.git("commit", "-qm", "Rename")
    only(library, "drift-renamed")
    library.commit("Add the plan")
    library.git("reset", "-q", "--soft", "HEAD~2")
    library.commit("Both at once")
    only(library, "drift-renamed")


def test_drift_follows_chains_and_folders_and_takes_names_as_data(library):
    odd = ["--all", ":(glob)*", "é [1].py"]
    planned(library.add({name: f"{name}\n" for name in odd})).git("mv", "src/shelf", "src/books")
    library.commit()
    library.git("mv", "src/books/loans.py", "loans.py")
    for name in odd[1:]:
        (library.root / name).unlink()
    library.commit()
    shifts = drift(library.root, PLAN, "", [LOANS, "src/shelf/", "*.md", *odd]).shifts
    assert {path: (shift.fate, shift.renamed_to) for path, shift in shifts.items()} == {
        LOANS: (Fate.RENAMED, "loans.py"),
        "src/shelf/": (Fate.RENAMED, "src/books"),
        ":(glob)*": (Fate.REMOVED, ""),
        "é [1].py": (Fate.REMOVED, ""),
    }


def test_drift_says_what_it_could_not_check(library, tmp_path):
    os.symlink(tmp_path, planned(library).root / "link")
    outside = drift(library.root, PLAN, "", ["../x.py", "link/x.py", str(tmp_path / "x.py"), "a\0b", LOANS])
    assert (outside.shifts, outside.unchecked) == ({}, ("files outside the repository were not looked at",))
    library.git("clone", "-q", "--depth=1", library.root.as_uri(), tmp_path / "shallow")
    assert "shallow" in drift(tmp_path / "shallow", PLAN, "", [LOANS]).unchecked[0]
    plain = write(Project(tmp_path / "plain", git=False))
    assert raised(plain) == {}
    assert "no git history" in drift_check.examine(case(plain)).unchecked


def test_a_slice_may_cover_only_behaviours_that_exist(library):
    assert spec(library, "B-2..B-3", "B-2, B-3, B-7") == {"coverage-unknown-b-7": "MAJOR"}
    assert spec(library, SPEC, SPEC.replace("B-3", "B-5")) == {}


def test_a_behaviour_must_end_in_something_to_see(library):
    assert spec(library, "nothing is printed", "it works properly") == {"verifiability-unobservable-b-3": "MAJOR"}


@pytest.mark.parametrize(("title", "severity"), [("Dark theme", "MAJOR"), ("Update the changelog", "MINOR")])
def test_a_slice_that_shares_nothing_with_unnumbered_goals_stops_unless_it_is_a_chore(library, title, severity):
    extra = {"num": 3, "title": title, "why": "Pretty.", "done_when": ["The page is black"]}
    write(library, {"why": "Asked."}, {"why": "Asked."}, extra, goals=["List late loans", "Remind borrowers"])
    only(library, "coverage-orphan-slice-3", severity)


def test_an_absent_file_is_noted_unless_something_calls_it_new(library):
    listed = {"files": ["src/shelf/mail.py"]}
    only(write(library, listed), "drift-absent-src-shelf-mail-py", "MINOR")
    assert raised(write(library, listed | {"what": "Add a mail module for late loans."})) == {}
    tree = [{"type": "file-tree", "entries": ["src/shelf/mail.py (new)"]}]
    assert raised(write(library, listed | {"blocks": tree})) == {}
