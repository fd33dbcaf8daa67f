"""Any sequence of answering, going back, jumping and restarting writes the answers last given, in every front end."""

import asyncio
import contextlib
import io
import itertools
import re
import shutil
from unittest import mock

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from browsing import in_process
from groundrules.interview import shapes
from groundrules.model.request import Source
from groundrules.plain.interview import converse
from groundrules.session import record
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Stop
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.session.setups.start import StartSetup
from groundrules.system.state import StateDirectory
from groundrules.tui.interview import InterviewApp
from support import PRD, press, running

# A step's number picks the topic to jump to, the box to type in, or the row to edit.
ACTIONS = ["type", "type", "edit", "edit", "next", "next", "back", "jump", "assume", "restart"]
STEPS = st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 11)), min_size=4, max_size=12)
EDITS = ("reword", "add", "remove", "up")
FINDING = "verifiability-no-observable-criterion"
FILES = {"Speed up loans.py": "src/shelf/loans.py", "Speed up store.py": "src/shelf/store.py"}
VAGUE = "# Speed\n\n## Steps\n1. {}\n2. {}\n\n## Acceptance criteria\n- It works properly\n".format(*FILES)


def script(text):
    return [(word.rstrip("0123456789"), int(re.sub(r"\D", "", word) or 0)) for word in text.split()]


class User:
    """Turns steps into moves, and remembers what was last typed for each question and each row."""

    list_id, first_rows = "", {}
    opening = ""  # the steps that lead to the list

    def __init__(self, project):
        self.project, self.last, self._count = project, {}, itertools.count(10)
        self.rows = list(self.first_rows.items())  # each top row's text, with what belongs to that row

    def session(self):
        return Session(self.project.root, self.setup())

    def types_in(self, question):
        return question.takes_text

    def words_for(self, question_id):
        self.last[question_id] = f"A loan of {next(self._count)} days is listed"
        return self.last[question_id]

    def moves(self, navigator, run, is_last):
        for action, number in run:
            yield from self._move(navigator, action, number)
        for _ in range(40):
            if not is_last or navigator.stop is Stop.REVIEW:
                return
            is_given_up = navigator.stop is Stop.MENU and not self.last
            yield from self._move(navigator, "assume" if is_given_up else "next", 0)
        raise AssertionError("the interview does not end")

    def _move(self, navigator, action, number):
        question = navigator.question
        if navigator.stop is Stop.MENU:
            if action == "assume":
                self.last.pop(FINDING, None)
            yield "choose", "assume" if action == "assume" else "answer"
        elif action == "back" and navigator.can_go_back:
            yield ("back",)
        elif action == "jump" and not navigator.is_in_pass:
            yield "jump", number % sum(topic.available for topic in navigator.session.topics())
        elif question is None:
            return
        elif action in ("type", "edit") and question.id == self.list_id:
            yield from self._edit(EDITS[number % len(EDITS)], number // len(EDITS) % len(self.rows))
        elif action == "type" and self.types_in(question):
            yield "type", number
        elif action == "next" and question.id == FINDING and FINDING not in self.last:
            yield ("skip",)
        elif action == "next" or (action == "assume" and not navigator.is_in_pass):
            yield (action,)

    def _edit(self, verb, place):
        rows, own, words = self.rows, self.rows[place][1], f"Row {next(self._count)}"
        move = ("row", verb, len(rows) - 1 if verb == "add" else place, words)
        if verb == "reword":
            rows[place] = (words, own)
        elif verb == "add":
            rows.append((words, None))
        elif verb == "remove" and len(rows) > 2:
            del rows[place]
        elif verb == "up" and place:
            rows.insert(place - 1, rows.pop(place))
        else:
            return
        yield move


class InitUser(User):
    scripts = ("type3 next back type3 jump3 next", "next type back restart assume")

    def setup(self):
        return Setup("init")

    def check(self):
        written = record.load(self.project.root).answers
        assert written
        assert {name: written[name].text for name in self.last} == self.last


class StartUser(User):
    """Edits the roadmap's phases, each of which has to keep its requirements."""

    list_id, first_rows = (
        "roadmap.phases",
        {"Catalogue": "Add a book by its ISBN", "Lending": "Lend a book to a friend"},
    )
    opening = "next next"
    scripts = ("edit1 edit4 edit2 back restart assume", "edit7 next back edit0 jump next")

    def setup(self):
        return StartSetup(Source("prd.md", PRD))

    def types_in(self, question):
        return False

    def check(self):
        phases = re.findall(r"^### Phase \d+: (.*)\n((?:(?!##).*\n)*)", self.project.read(".planning/ROADMAP.md"), re.M)
        owned = [(name, next((own for own in self.first_rows.values() if own in body), None)) for name, body in phases]
        assert owned == self.rows


class PlanUser(User):
    """Answers or assumes a finding of the gate, and edits the cards, each of which has to keep its file."""

    list_id, first_rows = "slices", FILES
    opening = "assume next"
    scripts = (
        "edit1 edit4 edit2 jump type restart",
        "edit0 back back type next back type assume",
        "jump next next type",
    )

    def setup(self):
        return PlanSetup(Order((Source("a.md", VAGUE),)))

    def types_in(self, question):
        return question.id == FINDING

    def check(self):
        [path] = self.project.root.glob(".wipnote/plans/*.yaml")
        plan = yaml.safe_load(text := path.read_text())
        owned = [(s["title"], next((own for own in FILES.values() if own in s["files"]), None)) for s in plan["slices"]]
        assert owned == self.rows
        assert {*re.findall(r"A loan of \d+ days is listed", " ".join(text.split()))} == {*self.last.values()}
        assert (FINDING in str(plan["meta"]["open_assumptions"])) == (not self.last)


def runs(steps):
    """Split the steps at each restart."""
    found = [[]]
    for step in steps:
        found.append([]) if step[0] == "restart" else found[-1].append(step)
    return [(run, run is found[-1]) for run in found]


def top_rows(navigator):
    """Give the places of the top rows, in the list as it would open now."""
    question = navigator.question
    rows = shapes.of(question).opening_rows(navigator.opening(question))
    return [place for place, row in enumerate(rows) if not row.is_nested]


def in_line_mode(user, run, is_last):
    def lines():
        for move in user.moves(navigator, run, is_last):
            match move:
                case "choose", option:
                    yield option
                case "jump", number:
                    yield from ("m", str(number + 1))
                case "type", _:
                    yield user.words_for(navigator.question.id)
                case "row", verb, place, words:
                    n = 1 + (place if navigator.question.deck else top_rows(navigator)[place])
                    yield {"reword": f"edit {n} {words}", "add": f"add {words}", "remove": f"delete {n}"}.get(
                        verb, f"up {n}"
                    )
                case [name]:
                    yield {"back": "b", "next": "", "skip": "s", "assume": "r"}[name]
        yield from itertools.repeat("y" if is_last else "q")

    navigator, typed = Navigator(user.session()), lines()
    keyboard = mock.patch("groundrules.plain.console.ask", lambda prompt, understood: understood(next(typed)))
    with keyboard, contextlib.redirect_stderr(io.StringIO()):
        converse(navigator)


def in_the_form(user, run, is_last):
    tab = in_process(user.session())
    for move in user.moves(tab.form.navigator, run, is_last):
        match move:
            case "choose", option:
                tab.press(option)
            case "jump", number:
                tab.press("topics")
                tab.press(f"topic-{number}")
            case "type", number:
                boxes = [field.question.id for field in tab.form.asking.fields if user.types_in(field.question)]
                tab.page.fill(box := boxes[number % len(boxes)], user.words_for(box))
                if number % 2:
                    tab.press("hold")  # a reload
            case "row", verb, place, words:
                tops = [n for n, row in enumerate(tab.rows()) if not row.is_nested]
                name = "text-0" if verb == "add" else f"text-0-{tops[place]}"
                if verb in ("add", "reword"):
                    next(each for each in tab.page.controls if each["name"] == name)["value"] = words
                if verb != "reword":  # new wording waits in its box for whichever button comes next
                    tab.press("append-0-0" if verb == "add" else name.replace("text", verb))
            case ["skip"]:
                tab.page.fill(FINDING, [])
                tab.press("next")
            case [name]:
                tab.press({"assume": "assume-rest"}.get(name, name))
    tab.press("write" if is_last else "leave")


def in_the_app(user, run, is_last):
    def keys(navigator, move):
        question = navigator.question
        match move:
            case "choose", option:
                return [{"answer": "a", "assume": "b"}[option]]
            case "jump", number:
                return ["f2", *["down"] * number, "enter"]
            case "type", _:
                return [*["down"] * (len(question.options) + 1), "f7", f"'{user.words_for(question.id)}"]
            case "row", verb, place, words:
                way = ["right"] * place if question.deck else ["down"] * top_rows(navigator)[place]
                edits = {"reword": ["e", "f7", f"'{words}", "enter"], "add": ["a", f"'{words}", "enter"]}
                return ["home", *way, *(edits | {"remove": "d", "up": "K"})[verb]]
            case ["skip"]:
                return [*["down"] * (len(question.options) + 1), "up", "enter"]
            case [name]:
                return [{"next": "enter", "back": "escape", "assume": "ctrl+r"}[name]]

    async def walk():
        app = InterviewApp(user.project.root, lambda progress: user.session())
        async with running(user.project, (80, 24), app) as pilot:
            for move in user.moves(app.navigator, run, is_last):
                await press(pilot, *keys(app.navigator, move))
            if is_last:
                await press(pilot, "w")
                assert app.navigator.stop is Stop.END

    asyncio.run(walk())


@pytest.mark.parametrize("kind", [InitUser, StartUser, PlanUser])
@pytest.mark.parametrize(("front_end", "examples"), [(in_line_mode, 30), (in_the_form, 30), (in_the_app, 2)])
def test_the_answers_last_given_are_written(library, front_end, examples, kind):
    @settings(max_examples=examples)
    @given(STEPS)
    def check(steps):
        library.git("clean", "-fdq")
        shutil.rmtree(StateDirectory.of(library.root).path, ignore_errors=True)
        user = kind(library)
        for run, is_last in runs([*script(kind.opening), *steps]):
            front_end(user, run, is_last)
        user.check()

    for text in kind.scripts:
        check = example(script(text))(check)
    with mock.patch("groundrules.session.session.scan", return_value=library.commit().scan()):
        check()
