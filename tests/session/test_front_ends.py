"""The same answers give the same bytes in the app, in line mode, in the web form and through an agent."""

import shutil

import pytest

from browsing import fill_in
from emulator import finish, on_terminal
from support import CLASHING, PRD, Project

SPEC = "---\nspec_id: loans\n---\n" + CLASHING[0].replace("days.", "days.\n\nLoans must expire after 4 weeks.")
FILES = {"prd.md": PRD, "spec.md": SPEC}
# What is not named here gets what Enter gives. A list holds option keys, and a string is one's own words.
FLOWS = {
    "init": (["init"], {"priorities": ["small", "correctness"], "rules": "Keep app/[slug] <b>as is</b>: 本"}),
    "start": (["start", "--from", "prd.md"], {"preferences.depth": ["quick"], "scaffold.documents": ["yes"]}),
    "plan": (["plan", "ticket.md"], {"intake.complexity": ["complex"], "slice-1/contract.1": "in: a date; out: loans"}),
    "gate": (["gate", "spec.md"], {"verifiability-no-observable-criterion": "A loan of 15 days is listed as overdue"}),
}
MOOT = "scaffold.deno"  # a round holds it, but one question at a time it goes when the scripts are declined


def by_agent(project, arguments, chosen):
    """Gives the questions that were put, which the keyboard's front ends then meet in the same order."""

    def reply(question):
        opening = question.get("known") if "keep" not in [option["key"] for option in question["options"]] else ["keep"]
        return chosen.get(question["id"], opening or question["recommended"])

    stages, answers = project.interview(*arguments, reply=reply)
    assert project.run(*arguments, "--yes", answers=answers).code == 0
    assert chosen.keys() <= answers.keys()
    return [question for stage in stages for question in stage["questions"] if question["id"] != MOOT]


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
    child.expect("abort" if arguments[0] == "gate" else "Skip")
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
    for front_end, root in zip(front_ends, copies, strict=True):
        front_end(copy := Project(root, git=False), arguments, chosen, asked)
        assert copy.contents() == library.contents(), front_end.__name__
