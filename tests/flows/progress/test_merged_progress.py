"""Branches that finish different slices merge, and together they finish the phase."""

import re
from unittest import mock

import pytest

from groundrules.session import plans

ROADMAP, STATE = ".planning/ROADMAP.md", ".planning/STATE.md"
PRD = "# Shelf\n\nKeeps books.\n" + "".join(
    f"\n## Phase {number}: {name}\n\n"
    + "".join(f"- Add `{name.lower()}_{x}` to `{name.lower()}/{x}.py`\n" for x in "abc")
    for number, name in enumerate(["Catalogue", "Lending", "Fines"], 1)
)


@pytest.fixture
def started(project):
    project.add({"prd.md": PRD}).run("start", "--from", "prd.md", "--yes")
    return planned(project, 1)


def planned(project, phase, name=""):
    project.plan("--phase", phase, "--assume", "--out", f"plan-{name or phase}.yaml")
    return project.commit()


def finish(project, *slices, day="2031-01-01"):
    """A slice is given as `1.2`: the second of plan-1.yaml."""
    with mock.patch.object(plans, "today", return_value=day):
        for name, num in (each.split(".") for each in slices):
            assert project.run("done", num, "--plan", project.root / f"plan-{name}.yaml", "--force", "--yes").code == 0
    return project.commit()


def merged(project, *branches):
    for day, slices in enumerate(branches, 1):
        project.git("checkout", "-qB", f"branch-{day}", "main")
        finish(project, *slices.split(), day=f"2030-01-0{day}")
    project.git("checkout", "-q", "main")
    for day in range(1, len(branches) + 1):
        project.git("merge", "-q", "--no-edit", f"branch-{day}")
    return project


def stages(project):
    return re.findall(r"(?m)^\| \d.*\| ([\w ]+) \|$", project.read(ROADMAP))


@pytest.mark.parametrize("branches", [("1.1", "1.2 1.3"), ("1.3", "1.1", "1.2")])
def test_merged_branches_complete_the_phase_and_the_files_catch_up(started, branches):
    merged(started, *branches)
    for command in ("status", "next"):
        result = started.run(command)
        assert "Next on the roadmap is Lending: groundrules plan --phase 2" in result.out + result.err
    assert "plan --phase 1" not in started.run("start", "--yes").out
    assert stages(started) == ["Started", "Not started", "Not started"]
    assert started.read(STATE).endswith("to see what is left of Phase 1, or what comes after it\n")
    planned(started, 2)
    assert stages(started) == ["Complete", "Planned", "Not started"]
    assert "- [x] Phase 1: Catalogue" in started.read(ROADMAP) and "1/3 plans complete" in started.read(STATE)
    assert started.read(STATE).endswith("Run `groundrules next --plan plan-2.yaml` to build Phase 2\n")


@pytest.mark.parametrize(
    ("branches", "following"),
    [
        (("1.1 1.2 1.3", "2.1 2.2 2.3"), "Fines: groundrules plan --phase 3"),
        (("1.1 1.2 1.3", "2.1"), "Lending: groundrules next --plan plan-2.yaml"),
        (("1.1 2.1", "2.2 1.2 1.3", "2.3"), "Fines: groundrules plan --phase 3"),
    ],
)
def test_branches_in_two_phases_merge(started, branches, following):
    assert plans.phase_to_plan(merged(planned(started, 2), *branches).root) == f"Next on the roadmap is {following}"


@pytest.mark.parametrize("branches", [("2.1", "2.2 2.3"), ("2.1 2.2 2.3", "3.1")])
def test_branches_that_catch_up_merge(started, branches):
    merged(planned(planned(started, 2), 3), "1.1", "1.2 1.3")
    assert stages(merged(started, *branches))[0] == "Complete"


@pytest.mark.parametrize("branches", [("1.1 1.2 1.3", "b.1 b.2 b.3"), ("1.1 1.2 1.3 b.1", "b.2", "b.3")])
def test_branches_in_two_plans_of_a_phase_merge(started, branches):
    assert plans.phase_to_plan(merged(planned(started, 1, "b"), *branches).root).endswith("plan --phase 2")


def test_a_phase_that_ended_early_is_written_with_the_one_before_it(started):
    finish(planned(started, 2), "2.1", "2.2", "2.3")
    assert stages(started) == ["Planned", "Planned", "Not started"]
    finish(started, "1.1", "1.2", "1.3", day="2031-05-06")
    assert stages(started) == ["Complete", "Complete", "Not started"]
    assert "**Last Activity**: Phase 1 completed (2031-05-06)" in started.read(STATE)
    assert started.read(STATE).endswith("to plan Phase 3: Fines\n")


@pytest.mark.parametrize(("finished", "is_open"), [((), False), (("1.1",), True)])
def test_completed_closes_a_plan_only_if_its_slices_are_not_followed(started, finished, is_open):
    text = finish(started, *finished).read("plan-1.yaml")
    started.add({"plan-1.yaml": re.sub(r"(?m)^  status: \w+", "  status: completed", text)})
    assert len(started.run("status", "--json").json["result"]["plans"]) == is_open


def test_the_plan_of_an_earlier_roadmap_completes_nothing(started):
    fresh = started.git("show", f"HEAD:{ROADMAP}").replace("Planned", "Not started").replace("Catalogue", "Search")
    finish(started, "1.1", "1.2", "1.3").add({ROADMAP: fresh})
    assert plans.phase_to_plan(started.root).endswith("Search: groundrules plan --phase 1")


def test_counts_that_an_earlier_release_wrote_are_replaced(started):
    old = "In progress (1 of 3 slices done)"
    started.add({ROADMAP: started.read(ROADMAP).replace("Planned", old)}).commit()
    assert stages(merged(started, "1.1", "1.2 1.3"))[0] == "Started"
