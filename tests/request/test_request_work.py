"""Proposed solutions, rules and instructions outside the list of work."""

import pytest

from groundrules.model.request import Kind, Source
from groundrules.request.parser import parse
from groundrules.request.rules import with_subject

TASK = "# Fines\nAdd `fine()` to src/shelf/loans.py.\n\n"
SOLUTION = "### Proposed solution\nAdd `stop()` to watch.go. Calling it twice is a no-op. I guess that was tried.\n"


def read(text):
    return parse([Source("brief", text)])


def texts(text, *kinds):
    return [with_subject(statement) for statement in read(text).all(*kinds)]


@pytest.mark.parametrize("prompt", ["", " Please describe."])
def test_a_proposed_solution_is_the_work(prompt):
    text = f"### Is your feature request related to a problem?{prompt}\nOur tests leak.\n\n{SOLUTION}"
    assert (read(text).title, read(text).change) == ("Add `stop()` to watch.go", "feature")
    assert texts(text, Kind.GOAL) == ["Add `stop()` to watch.go.", "Calling it twice is a no-op."]
    assert texts(text, Kind.DECISION) == ["I guess that was tried."]


@pytest.mark.parametrize("opening", ["# Bug: it hangs\n\n", "# Watching\n\n## Goals\n- Stop a watcher\n\n"])
def test_beside_a_fault_or_goals_it_is_a_decision(opening):
    assert "Add `stop()` to watch.go." in texts(opening + SOLUTION, Kind.DECISION)


@pytest.mark.parametrize(
    ("rules", "criteria"),
    [
        ("- A book costs 1 EUR.\n- Maps are not fined.", ["A book costs 1 EUR.", "Maps are not fined."]),
        ("Rules:\n- Maps are not fined.", ["Maps are not fined."]),
        ("Guests:\n- Cannot renew a loan.", ["Guests: Cannot renew a loan."]),
        ("- Guests:\n  - Cannot renew a loan.", ["Guests: Cannot renew a loan."]),
        ("**Free plan**\n- Renewals are not allowed.", ["Free plan: Renewals are not allowed."]),
        ("## GET /fines\n- Does not require a login.", ["GET /fines: Does not require a login."]),
        ("- [ ] A fine must be even\n- [ ] A fine must not be 0", ["A fine must be even", "A fine must not be 0"]),
        ("## Acceptance criteria\nGuests:\n- No fine is shown.", ["Guests: No fine is shown."]),
        ("Scenario: late\nGiven a late loan\nThen it costs 1", ["late: Given a late loan Then it costs 1"]),
        ("After this change, a late loan has a fine.", ["After this change, a late loan has a fine."]),
    ],
)
def test_rules_are_criteria_and_keep_their_subject(rules, criteria):
    assert texts(TASK + rules, Kind.CRITERION) == criteria
    assert texts(TASK + rules, Kind.PROBLEM, Kind.CONTEXT, Kind.STEP) == ["Fines"]


@pytest.mark.parametrize(
    "lead",
    [
        "Guests must not:",
        "A guest who has no card cannot:",
        "We must not:",
        "Please do not do any of the following:",
        "## Things to avoid",
        "## Do not",
        "**Never**",
        "- Don't:",
    ],
)
def test_what_a_lead_in_bans_is_no_work(lead):
    indent = "  " * lead.startswith("-")
    text, subject = f"{TASK}{lead}\n{indent}- delete a fine\n{indent}- edit a fine", lead.strip("#*-: ")
    assert texts(text, Kind.CONSTRAINT) == [f"{subject}: delete a fine", f"{subject}: edit a fine"]
    assert texts(text, Kind.GOAL, Kind.STEP) == ["Add `fine()` to src/shelf/loans.py."]


@pytest.mark.parametrize(
    ("body", "ban"), [("Delete a fine.", "Do not: Delete a fine."), ("- Never delete a fine.", "Never delete a fine.")]
)
def test_a_ban_is_negated_once(body, ban):
    assert texts(f"{TASK}## Do not\n{body}", Kind.CONSTRAINT) == [ban]


@pytest.mark.parametrize("lead", ["I cannot:", "Today guests can't:", "## Problem\nGuests cannot:"])
def test_what_somebody_cannot_do_today_is_the_problem(lead):
    text = f"{TASK}{lead}\n- delete a fine\n- edit a fine"
    assert "edit a fine" in texts(text, Kind.PROBLEM)[-1]
    assert texts(text, Kind.CONSTRAINT, Kind.STEP) == []


@pytest.mark.parametrize(
    "text",
    [
        TASK + "Today:\n- Maps are not fined.",
        TASK + "## Findings\n- Maps are not fined.",
        TASK + "- The list is slow.\n- The total is wrong.",
        "# Fines\nLenders lose money.\nIt fails them.\n\n- Maps are not fined.",
        "# Bug: no fine\n\nMaps:\n- Are not fined.",
    ],
)
def test_complaints_are_no_rules(text):
    assert texts(text, Kind.CRITERION) == []


@pytest.mark.parametrize("title", ["Retry failed exports", "Plan limits in cart.py"])
def test_a_title_that_only_looks_like_a_fault(title):
    assert texts(f"# {title}\n\nAdd `limit()`.", Kind.PROBLEM) == []


def test_an_extra_instruction_is_a_part_and_symbols_give_the_order():
    request = read(
        "# Signing\n\n## Tasks\n- Add `sign`\n- Add `check` (after `sign`)\n- Call `log` after `sign`\n\n"
        "## Migration\nUpdate src/session.ts to use the new functions.\n\n## Notes\nRemember to add one to examples/."
    )
    assert [part.after for part in request.parts] == [None, ("part-1",), None, ("part-1", "part-2", "part-3"), None]
    assert request.all(Kind.GOAL) == []
