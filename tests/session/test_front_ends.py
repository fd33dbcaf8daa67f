"""The same answers give the same bytes in the app, in line mode, in the web form and through an agent."""

import shutil

import pytest

from browsing import fill_in
from emulator import finish, on_terminal
from groundrules.model.request import Source
from groundrules.session.session import Session
from groundrules.session.setups.start import StartSetup
from support import CLASHING, PRD, Project

SPEC = "---\nspec_id: loans\n---\n" + CLASHING[0].replace("days.", "days.\n\nLoans must expire after 4 weeks.")
FILES = {"prd.md": PRD, "spec.md": SPEC}
# A person gives `start` the same answers on fewer screens.
DECLINED = {"scaffold.scripts": ["no"], "scaffold.devcontainer": ["no"]}
TICKED = {"preferences.all": ["quick"], "scaffold.parts": ["documents"]}
# What is not named here gets what Enter gives. A list holds option keys, and a string is one's own words.
FLOWS = {
    "init": (["init"], {"priorities": ["small", "correctness"], "rules": "Keep app/[slug] <b>as is</b>: 本"}),
    "start": (
        ["start", "--from", "prd.md"],
        {"preferences.depth": ["quick"], "scaffold.documents": ["yes"]} | DECLINED,
    ),
    "plan": (["plan", "ticket.md"], {"intake.complexity": ["complex"], "slice-1/contract.1": "in: a date; out: loans"}),
    "gate": (["gate", "spec.md"], {"verifiability-no-observable-criterion": "A loan of 15 days is listed as overdue"}),
}


def by_agent(project, arguments, chosen):
    """Gives the questions that were put, which the keyboard's front ends then meet in the same order."""

    def reply(question):
        opening = question.get("known") if "keep" not in [option["key"] for option in question["options"]] else ["keep"]
        return chosen.get(question["id"], opening or question["recommended"])

    stages, answers = project.interview(*arguments, reply=reply)
    assert project.run(*arguments, "--yes", answers=answers).code == 0
    assert chosen.keys() <= answers.keys()
    return [question for stage in stages for question in stage["questions"]]


def put_to_a_person(project):
    session = Session(project.root, StartSetup(Source("prd.md", PRD)), read_only=True)
    questions = (question for round_ in session.route() for question in round_.questions)
    return [{"id": each.id, "options": [option._asdict() for option in each.options]} for each in questions]


def numbers(question, keys):
    return [str(number) for number, option in enumerate(question["options"], 1) if option["key"] in keys]


def by_lines(project, arguments, chosen, asked):
    replies = (chosen.get(question["id"], "") for question in asked)
    lines = [r if isinstance(r, str) else ",".join(numbers(q, r)) for q, r in zip(asked, replies, strict=True)]
    typed = "a\n" * (arguments[0] == "gate") + "\n".join([*lines, *"y" * 12]) + "\n"
    assert project.run(*arguments, "--plain", typed=typed).code == 0


def by_app(project, arguments, chosen, asked):
    keys = "a" * (arguments[0] == "gate")
    for question in asked:
        reply = chosen.get(question["id"], "")
        to_the_box = "\x1b[B" * (len(question["options"]) + 1)
        keys += (
            to_the_box * bool(reply) + reply if isinstance(reply, str) else "".join(numbers(question, reply))
        ) + "\r"
    child = on_terminal(project, *arguments)
    child.expect("abort" if arguments[0] == "gate" else "Summary" if arguments[0] == "start" else "Skip")
    child.send(f"{keys}w")
    child.expect("Written")
    child.send("q")
    assert finish(child)[0] == 0


def by_browser(project, arguments, chosen, asked):
    assert fill_in(project, arguments, chosen)[0] == 0


@pytest.mark.parametrize(("arguments", "chosen"), FLOWS.values(), ids=FLOWS)
def test_the_same_answers_give_the_same_bytes(library, tmp_path, arguments, chosen):
    library.add(FILES).commit()
    front_ends = (by_lines, by_app, by_browser)
    copies = [shutil.copytree(library.root, tmp_path.resolve() / each.__name__ / "shelf") for each in front_ends]
    before = library.contents()
    asked = by_agent(library, arguments, chosen)
    assert library.contents() != before
    if arguments[0] == "start":
        chosen, asked = TICKED, put_to_a_person(Project(copies[0], git=False))
    for front_end, root in zip(front_ends, copies, strict=True):
        front_end(copy := Project(root, git=False), arguments, chosen, asked)
        assert copy.contents() == library.contents(), front_end.__name__
