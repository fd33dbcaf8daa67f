"""A slice's number is used once, and two slices that share one can be given their own."""

import pytest
import yaml

HEAD = """meta:
  id: plan-0000abcd
  title: Shelf
  status: active
  open_assumptions:
    - 'slice-2: assumed from evidence: files'
    - 'slice-2: assumed from evidence: risk'
    - 'slice-2: not asked yet: state'
design: {problem: Lists are stuck., goals: [Export a shelf], constraints: [Standard library only]}
slices:
"""
AMEND = ("--amend", "plan.yaml")
MORE = ("--brief", "Let `overdue_loans` take 3 days of grace.", "--assume")


def card(num, title, deps=(), status="not_started"):
    rest = "complexity: trivial, why: It is needed., files: [README.md], effort: S, risk: Low"
    return (
        f"- {{id: slice-{num}, num: {num}, title: {title}, deps: {list(deps)}, {rest}, execution_status: {status}}}\n"
    )


THREE = HEAD + card(1, "Read") + card(2, "Write") + card(3, "Describe")


def test_a_number_that_the_tool_removed_is_not_reused(library):
    library.add({"plan.yaml": THREE}).plan(*AMEND, answers={"slices": ["Read", "Write"]})
    assert [piece["num"] for piece in library.plan(*AMEND, *MORE)["slices"]] == [1, 2, 4]


def test_a_number_that_was_removed_by_hand_is_found_in_git(library):
    library.add({"plan.yaml": THREE.replace("plan-0000abcd", "plan-0000ffff") + card(9, "Of another plan")}).commit()
    library.add({"plan.yaml": THREE}).commit()
    library.add({"plan.yaml": THREE.replace(card(3, "Describe"), "")}).commit()
    plan = library.plan(*AMEND, *MORE)
    assert [piece["num"] for piece in plan["slices"]] == [1, 2, 4]
    assert "last_num" not in plan["meta"], "two branches that add a slice would both write it"


def test_renumbering_moves_the_id_the_assumptions_and_the_deps(library):
    ours, theirs = card(2, "Write") + card(3, "Check", [2]), "# Theirs.\n" + card(2, "Print") + card(4, "Describe", [2])
    before = library.add({"plan.yaml": HEAD + card(1, "Read") + ours + theirs}).read("plan.yaml")
    assert "run `groundrules plan --amend plan.yaml --renumber` first" in library.run("plan", *AMEND).err
    shown = library.run("plan", *AMEND, "--renumber")
    assert "+- {id: slice-5, num: 5, title: Print" in shown.out and library.read("plan.yaml") == before
    assert "Check the deps of slice 3: it waited for 2, which could also mean slice 5." in shown.err
    plan = library.plan(*AMEND, "--renumber")
    assert [(piece["num"], piece["deps"]) for piece in plan["slices"]] == [
        (1, []),
        (2, []),
        (3, [2]),
        (5, []),
        (4, [5]),
    ]
    assert plan["meta"]["open_assumptions"] == [
        "slice-2: assumed from evidence: files",
        "slice-2: not asked yet: state",
        "slice-5: assumed from evidence: risk",
        "slice-5: not asked yet: state",
    ]
    assert "# Theirs.\n- {id: slice-5" in library.read("plan.yaml")
    assert library.plan("--renumber") == plan


def test_the_slice_that_was_begun_keeps_the_number(library):
    library.add({"plan.yaml": HEAD + card(2, "Write") + card(2, "Print", status="done")}).plan(*AMEND, "--renumber")
    assert [piece["num"] for piece in yaml.safe_load(library.read("plan.yaml"))["slices"]] == [3, 2]


@pytest.mark.parametrize("more", [MORE, ("--slice", "1")])
def test_renumbering_does_nothing_else(library, more):
    result = library.add({"plan.yaml": THREE}).run("plan", *AMEND, "--renumber", *more)
    assert (result.code, "--renumber takes no request" in result.err) == (2, True)
