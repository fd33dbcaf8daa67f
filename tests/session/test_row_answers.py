"""An answer about a row stays with that row, and edited rows are never dropped in silence."""

import re
from pathlib import Path

import pytest
import yaml

from browsing import on_page
from groundrules.interview import cards, lists, shapes
from groundrules.model.request import Source
from groundrules.session.navigator import Navigator
from groundrules.session.session import Session
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.session.setups.start import StartSetup
from support import PRD, TICKET

PHASES = "roadmap.phases"


def say(user, question_id, *keys, text=""):
    assert user.call_up(question_id)
    user.answer(user.question, user.question.answered(keys, text))


def edit(user, question_id, change):
    assert user.call_up(question_id)
    shape = shapes.of(user.question)
    user.answer(user.question, shape.answer(change(shape.opening_rows(user.opening(user.question)))[0]))


def proposed(user, ending):
    return next(each.text for each in user.session.propose().documents if each.path.endswith(ending))


@pytest.mark.parametrize(("title", "has_them"), [("Print labels", False), ("Charge a fine", True)])
def test_the_answers_about_a_removed_slice_come_back_only_with_that_slice(library, title, has_them):
    user = Navigator(Session(library.root, PlanSetup(Order((Source("ticket.md", TICKET),)))))
    edit(user, "slices", lambda rows: cards.add(rows, len(rows) - 1, "Charge a fine"))
    say(user, "slice-4/notes", text="One coin a day")
    edit(user, "slices", lambda rows: cards.delete(rows, lists.group_span(rows, len(rows) - 1)[0]))
    edit(user, "slices", lambda rows: cards.add(rows, len(rows) - 1, title))
    last = yaml.safe_load(proposed(user, ".yaml"))["slices"][3]
    assert (last["title"], "One coin a day" in str(last)) == (title, has_them)


@pytest.fixture
def starting(project):
    project.add({f".claude/agents/{name}.md": "Works.\n" for name in ("alpha", "beta")})
    return Navigator(Session(project.root, StartSetup(Source("prd.md", PRD))))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda rows: lists.move(rows, 0, 1), ["Lending", "beta", "Catalogue", "alpha"]),
        (lambda rows: lists.delete(rows, 0), ["Lending", "beta"]),
        (lambda rows: ((rows[0], *rows[3:]), 0), ["Lending", "beta"]),
        (lambda rows: lists.add(rows[3:], 0, "Sell books"), ["Lending", "beta", "Sell books"]),
    ],
    ids=["moved", "removed", "emptied", "replaced"],
)
def test_a_phase_keeps_its_agent(starting, change, expected):
    say(starting, "roadmap.role-1", "alpha")
    say(starting, "roadmap.role-2", "beta")
    edit(starting, PHASES, change)
    lines = proposed(starting, "ROADMAP.md").splitlines()
    said = [line.rpartition(": ")[2] for line in lines if line.startswith("### ") or "alpha" in line or "beta" in line]
    assert said == expected


def test_the_form_s_preview_moves_the_agents_with_their_phases(starting):
    session = Session(starting.session.root, StartSetup(Source("prd.md", PRD), is_short=False))
    tab = on_page(session, PHASES)
    tab.page.fill("roadmap.role-1", ["alpha"]).fill("roadmap.role-2", ["beta"])
    tab.press(tab.page.button("up", "Lending"))
    assert re.findall(r"Recommended Agents\*\*: (\w+)", tab.page.text) == ["beta", "alpha"]


def test_rows_that_an_earlier_answer_outdates_are_told_of_once_and_kept(starting):
    edit(starting, PHASES, lambda rows: lists.edit(rows, 0, "My own name"))
    assert starting.session.warnings == []
    say(starting, "preferences.depth", "quick")
    starting.assume_the_rest()
    [warning] = starting.session.warnings
    assert "your edits of Phases" in warning and "My own name" in Path(warning.rpartition(" in ")[2]).read_text()
    assert "My own name" not in proposed(starting, "ROADMAP.md")
    say(starting, "preferences.depth", "standard")
    assert "My own name" in proposed(starting, "ROADMAP.md")
