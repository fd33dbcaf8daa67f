"""ROADMAP.md and STATE.md follow the plans of their phases."""

import pytest

from support import PRD

ROADMAP, STATE = ".planning/ROADMAP.md", ".planning/STATE.md"
NAMES = {"2": "Fines", "2.1": "Holds", "2.10": "Badges"}
INSERTED = "\n".join(
    [
        "# Roadmap\n",
        *(f"- [ ] Phase {number}: {name} (3 plans)" for number, name in NAMES.items()),
        *(
            f"\n### Phase {number}: {name}\n**Goal**: Add `{name.lower()}` to `src/shelf/store.py`\n"
            f"**Success Criteria** (all hold):\n- [ ] `{name.lower()}()` returns 2\n\n**Plans**: 3"
            for number, name in NAMES.items()
        ),
        "\n## Progress\n\n| Phase | Plans | Completed | Status |\n|-|-|-|-|",
        *(f"| {number} — {name} | 3 | 0 | Not started |" for number, name in NAMES.items()),
    ]
)


def finish(project, num, *arguments):
    result = project.run("done", num, "--force", "--yes", *arguments)
    assert result.code == 0, result.err
    return result


def test_the_files_follow_a_phase_from_its_plan_to_its_end(project):
    project.add({"prd.md": PRD}).run("start", "--from", "prd.md", "--yes")
    project.plan("--phase", 1, "--assume", "--out", "plan.yaml")
    assert "| 1 | 0 | Planned |" in project.read(ROADMAP)
    assert "**Phase**: 1 of 2 (planned)" in project.read(STATE)
    assert project.read(STATE).endswith("Run `groundrules next --plan plan.yaml` to build Phase 1\n")
    finish(project, 1)
    assert "| 1 | 0 | Started |" in project.read(ROADMAP)
    assert "**Status**: Phase 1 started" in project.read(STATE)
    finish(project, 2)
    assert "| 1 | 1 | Complete |" in project.read(ROADMAP)
    assert "[#·] 50% — 1/2 plans complete" in project.read(STATE)
    assert project.read(STATE).endswith("Run `groundrules plan --phase 2` to plan Phase 2: Lending\n")
    project.plan("--amend", "plan.yaml", "--brief", "Add `shelf count`, which prints 2 for two books.", "--assume")
    assert "- [ ] Phase 1: Catalogue (1 plan)" in project.read(ROADMAP)
    assert "0/2 plans complete" in project.read(STATE)


def test_planning_a_phase_again_changes_nothing_and_undo_takes_all_back(project):
    project.add({"prd.md": PRD}).run("start", "--from", "prd.md", "--yes")
    before = project.contents()
    project.plan("--phase", 1, "--assume")
    planned = project.contents()
    project.plan("--phase", 1, "--assume")
    assert project.contents() == planned
    project.run("undo", "--yes")
    assert project.contents() == before


@pytest.mark.parametrize(("number", "written"), [("2", 2), ("2.1", "2.1"), ("2.10", "2.10")])
def test_a_phase_is_told_from_those_inserted_after_it(library, number, written):
    name = NAMES[number]
    library.add({ROADMAP: INSERTED})
    assert f"`{name.lower()}()` returns 2" in library.run("task", "plan", "--phase", number).out
    assert library.run("questions", "plan", "--phase", number).code == 0
    plan = library.plan("--phase", number, "--assume")
    assert (plan["meta"]["phase"], plan["meta"]["title"]) == (written, name)
    assert f"`{name.lower()}()` returns 2" in library.run("next", "--assume").out
    finish(library, 1)
    changed = [line for line in library.read(ROADMAP).splitlines() if line not in INSERTED.splitlines()]
    assert changed == [
        f"- [x] Phase {number}: {name} (1 plan)",
        f"- [x] `{name.lower()}()` returns 2",
        "**Plans**: 1",
        f"| {number} — {name} | 1 | 1 | Complete |",
    ]
    assert library.run("status").out.count(f"plan --phase {'2.1' if number == '2' else '2'}\n") == 1


def test_a_phase_with_two_plans_ends_with_the_second(library):
    library.add({ROADMAP: INSERTED})
    for path in ("plan-a.yaml", "plan-b.yaml"):
        library.plan("--phase", "2.1", "--assume", "--out", path)
    finish(library, 1, "--plan", "plan-a.yaml")
    assert "- [ ] Phase 2.1: Holds (2 plans)" in library.read(ROADMAP)
    assert "| 2.1 — Holds | 2 | 0 | Started |" in library.read(ROADMAP)


def test_a_phase_is_a_number(library):
    result = library.run("plan", "--phase", "2.x")
    assert (result.code, "such as 2 or 2.1" in result.err) == (2, True)
