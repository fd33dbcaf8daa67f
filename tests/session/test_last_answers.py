"""Any sequence of answering, going back, jumping and restarting writes the answers last given, in every front end."""

import asyncio
import contextlib
import io
import itertools
import shutil
from unittest import mock

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from werkzeug.test import Client
from werkzeug.wrappers import Request

from browsing import Page
from groundrules.plain.interview import converse
from groundrules.screens.confirm import ConfirmScreen
from groundrules.screens.interview import InterviewScreen
from groundrules.session import record
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Stop
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.system.state import StateDirectory
from groundrules.web.form import Form
from groundrules.web.site import Site
from support import press, running

# A step's number picks the topic to jump to, or the box to type in.
STEPS = st.lists(
    st.tuples(
        st.sampled_from(["type", "type", "next", "next", "back", "jump", "assume", "restart"]), st.integers(0, 3)
    ),
    min_size=4,
    max_size=12,
)
CHANGED_AND_LEFT = [(action, 3) for action in ("type", "next", "back", "type", "jump", "next")]
TYPED_FURTHER_ON = [(action, 0) for action in ("next", "type", "back", "restart", "assume")]


class User:
    """Remembers the words last typed for each question."""

    def __init__(self, project):
        self.project, self.last, self._count = project, {}, itertools.count(10)

    def words_for(self, question_id):
        self.last[question_id] = f"w{next(self._count)}"
        return self.last[question_id]

    def navigator(self):
        return Navigator(Session(self.project.root, Setup("init")))


def runs(steps):
    """Split the steps at each restart."""
    found = [[]]
    for step in steps:
        found.append([]) if step[0] == "restart" else found[-1].append(step)
    return [(run, run is found[-1]) for run in found]


def in_line_mode(user, steps):
    def lines(navigator, run, is_last):
        for action, number in run:
            question = navigator.question
            if action == "type" and question and question.takes_text:
                yield user.words_for(question.id)
            elif action == "jump":
                yield from ("m", str(number + 1))
            elif action == "back" or (question and action != "type"):
                yield {"back": "b", "next": "", "assume": "r"}[action]
        while is_last:
            yield "" if navigator.question else "y"
        yield "q"

    for run, is_last in runs(steps):
        typed = lines(navigator := user.navigator(), run, is_last)
        keyboard = mock.patch(
            "groundrules.plain.console.ask", lambda prompt, understood, typed=typed: understood(next(typed))
        )
        with keyboard, contextlib.redirect_stderr(io.StringIO()):
            converse(navigator)


def in_the_form(user, steps):
    def send(page=None, action=""):
        body = {"data": page.body(action), "content_type": "application/x-www-form-urlencoded"} if page else {}
        client.open(site.path, method="POST" if page else "GET", headers={"Origin": "http://localhost"}, **body)
        return Page(200, {}, client.get(site.path).text)

    for run, is_last in runs(steps):
        site = Site(Form(user.navigator()))
        client = Client(Request.application(site.respond))
        page = send()
        for action, number in run:
            boxes = [control["owner"] for control in page.controls if control["type"] == "textarea"]
            if action == "type" and boxes:
                page.fill(box := boxes[number % len(boxes)], user.words_for(box))
                page = send(page, "hold") if number % 2 else page  # a reload
            elif action == "jump":
                page = send(page, "topics")
                page = send(page, page.actions[number])
            elif (button := {"assume": "assume-rest"}.get(action, action)) in page.actions:
                page = send(page, button)
        while is_last and "next" in page.actions:
            page = send(page, "next")
        send(page, "write" if is_last else "leave")


def in_the_app(user, steps):
    async def one_run(run, is_last):
        async with running(user.project, (80, 24)) as pilot:
            app = pilot.app
            for action, number in run:
                question = app.navigator.question
                if action == "type" and question and question.takes_text:
                    await press(pilot, *["down"] * (len(question.options) + 1), f"'{user.words_for(question.id)}")
                elif action == "jump":
                    await press(pilot, "f2", *["down"] * number, "enter")
                    assert isinstance(app.screen, InterviewScreen)
                elif action != "type":
                    await press(pilot, {"next": "enter", "back": "escape", "assume": "ctrl+r"}[action])
            while is_last and not isinstance(app.screen, ConfirmScreen):
                await press(pilot, "enter")
            if is_last:
                await press(pilot, "w")
                assert app.navigator.stop is Stop.END

    for run, is_last in runs(steps):
        asyncio.run(one_run(run, is_last))


@pytest.mark.parametrize(("front_end", "examples"), [(in_line_mode, 30), (in_the_form, 30), (in_the_app, 3)])
def test_the_answers_last_given_are_written(shelf, front_end, examples):
    @settings(max_examples=examples)
    @given(STEPS)
    @example(CHANGED_AND_LEFT)
    @example(TYPED_FURTHER_ON)
    def check(steps):
        shelf.git("clean", "-fdq")
        shutil.rmtree(StateDirectory.of(shelf.root).path, ignore_errors=True)
        front_end(user := User(shelf), steps)
        written = record.load(shelf.root).answers
        assert written
        assert {name: words for name, words in user.last.items() if words not in written[name].text} == {}

    with mock.patch("groundrules.session.session.scan", return_value=shelf.scan()):
        check()
