"""Revising a plan that exists."""

import difflib

import pytest

from support import press, running

PLAN = """# Agreed on Monday.
meta:
  id: plan-0000abcd
  title: Shelf export
  status: active
  schema_version: v3
  version: 4
  owner_team: books  # not a key of the format
design:
  problem: Lists cannot leave the app.
  goals: [Export a shelf as CSV]
  constraints: [Standard library only]
slices:
- id: slice-1
  num: 1
  title: Read the books
  complexity: trivial
  why: The export needs them.
  files: [src/shelf/store.py]
  effort: S
  risk: Low
  execution_status: done
# The hard one.
- id: slice-2
  num: 2
  title: Export command
  what: Add `shelf export`, which prints CSV.
  why: Readers want a spreadsheet.
  files: [src/shelf/cli.py]
  deps: [1]
  done_when: [Three books give three rows]
  tests: Run it on a fixture.
  effort: M
  risk: Med
  comment: Mind the quoting.
  decisions_notes: |
    **Rejected:** a spreadsheet library, for its size.

    ### Scope
    - State: Memory only
- {id: slice-3, num: 3, title: Document it, complexity: trivial, deps: [2], why: Readers must find it., files: [README.md], effort: S, risk: Low}
"""
AMEND = ("--amend", "plan.yaml")


@pytest.fixture
def planned(library):
    return library.add({"plan.yaml": PLAN})


def changed(project, before=PLAN):
    lines = difflib.unified_diff(before.splitlines(), project.read("plan.yaml").splitlines(), n=0, lineterm="")
    return [line for line in list(lines)[2:] if not line.startswith("@@")]


def test_with_nothing_new_nothing_changes(planned):
    planned.plan(*AMEND)
    assert planned.read("plan.yaml") == PLAN


def test_a_new_requirement_gets_a_new_slice_and_the_rest_survives(planned):
    plan = planned.plan(*AMEND, "--brief", "Let `overdue_loans` take 3 days of grace.")
    assert [line for line in changed(planned) if line.startswith("-")] == [
        "-  version: 4",
        "-  goals: [Export a shelf as CSV]",
    ]
    assert (plan["meta"]["version"], plan["slices"][3]["id"]) == (5, "slice-4")
    assert plan["slices"][3]["why"].endswith("Serves G2: Let `overdue_loans` take 3 days of grace.")
    once = planned.read("plan.yaml")
    planned.plan(*AMEND, "--brief", "Let `overdue_loans` take 3 days of grace.")
    assert planned.read("plan.yaml") == once


def test_an_edited_ticket_finds_its_plan_and_adds_only_what_is_new(library):
    before = library.plan("ticket.md")
    step = "4. Log each reminder in src/shelf/store.py\n"
    library.add({"ticket.md": library.read("ticket.md").replace("README.md\n", f"README.md\n{step}")})
    after = library.plan("ticket.md")
    assert "slice-4" in after["design"].pop("comment") and "slice-4" not in before["design"].pop("comment")
    assert (after["meta"]["id"], after["design"], after["slices"][:3]) == (
        before["meta"]["id"],
        before["design"],
        before["slices"],
    )
    assert [(piece["title"], piece["deps"]) for piece in after["slices"][3:]] == [(step[3:-1], [3])]


def test_one_slice_is_interviewed_again_opening_on_what_stands(planned):
    stages, answers = planned.interview("plan", *AMEND, "--slice", "2")
    questions = {question["id"]: question for stage in stages for question in stage["questions"]}
    assert {name.partition("/")[0] for name in questions} == {"intake.complexity", "slice-2"}
    assert questions["slice-2/scope.0"]["recommended"] == ["memory"]
    assert [option["key"] for option in questions["slice-2/scope.2"]["options"]] == ["slice-1", "none"]
    kept = {name: answer for name, answer in answers.items() if name != "slice-2/requirements.0"}
    planned.plan(*AMEND, "--slice", "2", answers=kept | {"slice-2/requirements.0": False, "slice-2/scope.0": "sqlite", "slice-2/donewhen.3": "High"})  # fmt: skip
    assert changed(planned) == [
        *("-  version: 4", "+  version: 5"),
        *("-  risk: Med", "+  risk: High"),
        *("-    - State: Memory only", "+    - State: SQLite"),
    ]


def test_reordering_keeps_ids_and_moves_comments_along(planned):
    plan = planned.plan(*AMEND, answers={"slices": ["Read the books", "Document it", "Export command"]})
    assert [piece["num"] for piece in plan["slices"]] == [1, 3, 2]
    assert "# The hard one.\n- id: slice-2\n" in planned.read("plan.yaml")


def test_a_removal_is_named_and_its_dependencies_are_handed_on(planned):
    answers = {"slices": ["Read the books", "Document it"]}
    assert "Removes slice 2: Export command" in planned.run("plan", *AMEND, answers=answers).err
    assert [(piece["num"], piece.get("deps")) for piece in planned.plan(*AMEND, answers=answers)["slices"]] == [
        (1, None),
        (3, [1]),
    ]


async def test_merged_slices_lose_nothing(planned):
    async with running(planned, app=planned.plan_app("", amend="plan.yaml")) as pilot:
        await press(pilot, "right", "right", "m", "enter", "w")
    merged = planned.plan(*AMEND)["slices"][1]
    assert (merged["files"], merged["deps"], merged["comment"]) == (
        ["src/shelf/cli.py", "README.md"],
        [1],
        "Mind the quoting.",
    )
    assert merged["why"] == "Readers want a spreadsheet. Readers must find it."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_endings_and_encoding_survive(library, encoding):
    library.add({"plan.yaml": PLAN.rstrip().replace("\n", "\r\n").encode(encoding)})
    arguments = (*AMEND, "--slice", "3")
    diff = library.run("plan", *arguments, answers={"donewhen.2": "L"}).out
    assert "-  version: 4\n+  version: 5\n" in diff.replace("\r", "")
    library.plan(*arguments, answers={"donewhen.2": "L"})
    text = (library.root / "plan.yaml").read_bytes().decode(encoding)
    assert text.count("\n") == text.count("\r\n")
    assert text.endswith("effort: L, risk: Low}")
    assert text.encode(encoding) == (library.root / "plan.yaml").read_bytes()


def test_what_was_assumed_is_asked_when_a_person_is_there_and_then_no_more(library):
    library.plan("ticket.md", "--out", "plan.yaml")
    stages, answers = library.interview(
        "plan", *AMEND, reply=lambda q: q["recommended"] or (False if q["options"] else "It is there")
    )
    ids = {q["id"] for stage in stages for q in stage["questions"]}
    assert "slice-3/donewhen.1" in ids and "slice-1/scope.1" not in ids  # the card shows the file
    plan = library.plan(*AMEND, answers=answers)
    assert plan["meta"]["open_assumptions"] == []
    assert "(assumed)" not in library.read("plan.yaml")
    assert [stage["key"] for stage in library.interview("plan", *AMEND)[0]] == ["slices"]


def test_an_invalid_slice_is_asked_for_the_missing_field_alone(library):
    library.add({"plan.yaml": PLAN.replace("  tests: Run it on a fixture.\n", "")})
    stages, _ = library.interview("plan", *AMEND, answers={"slices": False})
    assert [question["id"] for stage in stages for question in stage["questions"]] == ["slice-2/donewhen.0"]


def test_an_untouched_export_follows_the_plan_and_an_edited_one_stays(planned):
    planned.plan(*AMEND, "--export")
    planned.plan(*AMEND, "--slice", "3", answers={"donewhen.2": "L"})
    assert "effort L" in planned.read("plan.md")
    planned.add({"plan.md": "Mine.\n"}).plan(*AMEND, "--export")
    assert planned.read("plan.md") == "Mine.\n"


def test_a_slice_that_is_not_there_is_named(planned):
    result = planned.run("plan", *AMEND, "--slice", "9")
    assert (result.code, result.err) == (2, "groundrules: plan.yaml: has no slice 9; it has 1, 2 and 3\n")


def test_correcting_the_files_renews_what_was_guessed_from_them(library):
    library.plan("ticket.md", "--out", "plan.yaml")
    piece = library.plan(*AMEND, answers={"slice-1/scope.1": ["README.md"]})["slices"][0]
    assert "loans.py" not in piece["decisions_notes"]
    assert piece["tests"].startswith("Try each criterion by hand")


def test_with_nobody_there_a_gap_in_an_old_slice_is_reported_and_left(library):
    text = PLAN.replace("  done_when: [Three books give three rows]\n", "").replace(
        "  constraints: [Standard library only]\n", ""
    )
    result = library.add({"plan.yaml": text}).run("plan", *AMEND, "--yes")
    assert (library.read("plan.yaml"), "Not valid yet: slices[1].done_when" in result.err) == (text, True)
