"""The web form: its pages over HTTP, its guards, and a real browser."""

import json
import os
import shutil
import signal
import socket
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import pytest
from werkzeug.test import Client
from werkzeug.wrappers import Request

from browsing import Page, fill_in, serving
from groundrules.model.request import Source
from groundrules.session.navigator import Navigator
from groundrules.session.session import Session
from groundrules.session.setups.start import StartSetup
from groundrules.web import server
from groundrules.web.form import Form
from groundrules.web.site import MAX_BYTES, Site
from support import CLASHING, PITCH, PRD, RECORD, Project, press, running


@pytest.mark.parametrize("flow", ["init", "start", "plan"])
async def test_the_defaults_write_what_enter_writes_in_the_app(library, flow, tmp_path):
    library.add({"prd.md": PRD})
    twin = Project(shutil.copytree(library.root, tmp_path / "twin" / "shelf"), git=False)
    arguments = {"init": [], "start": ["--from", "prd.md"], "plan": ["ticket.md"]}[flow]
    apps = {"init": twin.app, "start": lambda: twin.start_app(PRD), "plan": lambda: twin.plan_app(files=("ticket.md",))}
    app = apps[flow]()
    async with running(twin, app=app) as pilot:
        while type(app.screen).__name__ != "ConfirmScreen":
            await press(pilot, "enter")
        await press(pilot, "w")
        assert app.outcome.written
    assert fill_in(library, [flow, *arguments], {})[0] == 0
    assert library.contents() == twin.contents()


def test_own_words_arrive_with_plain_line_ends(project):
    code, out = fill_in(project, ["start", "--json"], {"vision.pitch": f"{PITCH}\nIt is <b>small</b> & naïve."})
    assert code == 0
    assert "\\r" not in out
    assert "It is <b>small</b> & naïve." in json.dumps(json.loads(out), ensure_ascii=False)


def test_ask_ends_after_its_last_question(project):
    options = [{"label": label, "description": ""} for label in ("SQLite", "Files")]
    question = {"id": "store", "header": "Store", "prompt": "Where?", "type": "choice", "options": options}
    stages = [{"key": "scope", "title": "Scope", "bucket": "Scope", "questions": [question]}]
    project.add({"set.json": json.dumps({"stages": stages})})
    code, out = fill_in(project, ["ask", "--questions", "set.json"], {"store": "On index cards"})
    assert (code, json.loads(out)["answers"]) == (0, {"store": "On index cards"})


def to_review(served):
    page = served.request()
    while "next" in page.actions:
        page = served.press(page, "next")
    return page


def with_a_box(page):
    return next(control["owner"] for control in page.controls if control["type"] == "textarea")


def test_triage_is_a_page_of_its_own_and_back_returns_to_the_top_of_a_round(library):
    with serving(library, "plan", "ticket.md") as served:
        page = served.request()
        assert (page.questions, "back" in page.actions) == (["intake.complexity"], False)
        page.fill("intake.complexity", ["complex"])
        for _ in range(4):
            page = served.press(page, "next")
        contract = page.questions
        assert len(contract) == 3
        page = served.press(page.fill(contract[0], ["internal"]), "next")
        later = page.questions[0]
        page = served.press(page.type(later, "half a thought"), "back")
        assert (page.questions, page.picked(contract[0])) == (contract, ["internal"])
        assert served.press(page, "next").words(later) == "half a thought"


def test_a_question_that_an_answer_above_has_changed_is_shown_again(project):
    project.add({".claude/agents/reviewer.md": "Reviews.\n"})
    site = Site(Form(Navigator(Session(project.root, StartSetup(Source("prd.md", PRD), is_short=False)))))
    client = Client(Request.application(site.respond))

    def press(page):
        sent = {"data": page.body("next"), "content_type": "application/x-www-form-urlencoded"} if page else {}
        reply = client.open(site.path, method="POST" if page else "GET", headers={"Origin": "http://localhost"}, **sent)
        return press(None) if reply.status_code == 303 else Page(reply.status_code, reply.headers, reply.text)

    page = press(None)
    while "roadmap.phases" not in page.questions:
        page = press(page)
    page = press(page.reword("Catalogue", "Stock"))
    assert page.questions[0] == "roadmap.role-1"
    assert "look at it again" in page.text
    assert "Stock" in page.text


def test_a_topic_can_be_called_up_and_the_rest_assumed(shelf):
    with serving(shelf, "init") as served:
        first = served.request()
        page = served.press(first.fill(with_a_box(first), "Never touch the ledger"), "assume-rest")
        assert "Assumed for" in page.text or "Left unanswered" in page.text
        page = served.press(page, "topics")
        page = served.press(page, page.actions[-1])
        assert len(page.questions) == 1
        served.press(served.press(page, "assume-rest"), "write")
        assert served.end()[0] == 0
    assert "Never touch the ledger" in shelf.read()


def test_the_menu_says_why_an_option_is_unavailable_and_refuses_it(library):
    with serving(library.add({"a.md": CLASHING[0], "b.md": CLASHING[1]}), "gate", "a.md", "b.md") as served:
        page = served.request()
        assert page.actions == ["answer", "abort"]
        assert "a BLOCKER is open" in page.text
        page = served.press(page, "assume")
        assert "That is unavailable" in page.text
        page = served.press(served.press(page, "answer"), "back")
        served.press(page, "abort")
        code, out = served.end()
    assert (code, "BLOCKED" in out) == (1, True)


def test_the_gate_opens_once_its_questions_are_answered(library):
    library.add({"a.md": CLASHING[0], "b.md": CLASHING[1]})
    due = library.run("questions", "gate", "a.md", "b.md").json["stages"][0]["questions"]
    answers = {q["id"]: "`overdue_loans` returns a loan made 15 days ago" for q in due if q["severity"] == "MAJOR"}
    code, out = fill_in(library, ["gate", "a.md", "b.md", "--json"], answers)
    assert (code, json.loads(out)["result"]["verdict"]) == (0, "READY")


def test_an_answer_changed_after_back_survives_other_topics(shelf):
    with serving(shelf, "init") as served:
        page = served.request()
        box = with_a_box(page)
        page = served.press(served.press(page.fill(box, "The first words"), "next"), "back")
        page = served.press(page.fill(box, "The second words"), "topics")
        served.press(page, page.actions[-1])
        served.press(to_review(served), "write")
        assert served.end()[0] == 0
    assert "second words" in shelf.read() and "first words" not in shelf.read()


def test_assuming_the_rest_takes_what_was_typed_on_other_pages(library):
    with serving(library, "plan", "ticket.md", "--yes") as served:
        page = served.press(served.press(served.request().fill("intake.complexity", ["complex"]), "next"), "next")
        page = served.press(page.fill(with_a_box(page), "Keep these very words"), "back")
        assert "Created" in served.press(page, "assume-rest").text
        assert served.end()[0] == 0
    assert "Keep these very words" in next(library.root.glob(".wipnote/plans/*.yaml")).read_text()


@pytest.mark.parametrize("flow", ["gate", "plan"])
def test_an_answer_to_the_gate_can_be_changed_and_taken_back(library, flow):
    with serving(library.add({"a.md": CLASHING[0]}), flow, "a.md") as served:
        page = served.press(served.request(), "answer")
        [question] = page.questions
        page = served.press(served.press(page.fill(question, "A loan of 15 days is listed"), "next"), "back")
        assert page.words(question) == "A loan of 15 days is listed"
        page = served.press(served.press(page.fill(question, "A loan of 16 days is listed"), "next"), "topics")
        assert "16 days" in page.text and "15 days" not in page.text
        page = served.press(served.press(page, "topic-0").fill(question, []), "next")
        assert page.actions == ["answer", "assume", "abort"]
        assert "BLOCKED" in served.press(page, "abort").text
        assert served.end()[0] == 1
    result = library.run("gate", "a.md", "--json").json["result"]
    assert (result["verdict"], result["phase"], result["answered"]) == ("BLOCKED", "first", [])


def test_the_last_page_says_that_a_write_failed(shelf):
    with serving(shelf, "init", "--yes") as served:
        page = served.request()
        shelf.add({"AGENTS.md": "# Mine\n"})
        page = served.press(page, "assume-rest")
        assert "Nothing was written" in page.text and "AGENTS.md" in page.text
        assert served.end()[0] != 0
    assert shelf.read() == "# Mine\n"


def test_a_stale_page_answers_nothing_and_gives_its_words_back(library):
    with serving(library, "plan", "ticket.md") as served:
        first = served.request()
        second = served.press(first, "next")
        assert served.press(first, "next").questions == second.questions == ["slices"]
        third = served.press(second, "next")
        late = served.press(second.type("slices", "Typed in another tab"), "next")
        assert (late.status, late.questions) == (409, third.questions)
        assert "Typed in another tab" in late.text
        assert "Typed in another tab" not in served.request().text


def tick(page, files):
    for control in page.controls:
        control["checked"] = files.get(control["owner"], control["checked"])
    return page


def test_only_diffs_that_were_shown_are_written(shelf):
    with serving(shelf, "init") as served:
        page = to_review(served)
        before = shelf.contents()
        page = served.press(tick(page, {"AGENTS.md": False}), "write")
        assert "Nothing is written yet" in page.text
        assert page.picked("CLAUDE.md") == []
        page = served.press(tick(page, {"AGENTS.md": True}), "write")
        assert "Nothing is written yet" in page.text
        assert shelf.contents() == before
        shelf.add({"AGENTS.md": "# Mine\n"})
        page = served.press(page, "write")
        assert "as it is now" in page.text
        assert shelf.read() == "# Mine\n"
        assert "Updated AGENTS.md" in served.press(page, "write").text
        assert served.end()[0] == 0
    assert not (shelf.root / "CLAUDE.md").exists()
    assert all(line in page.text for name in ("AGENTS.md", RECORD) for line in shelf.read(name).splitlines())


def test_an_offer_is_taken_only_by_its_button(shelf):
    with serving(
        shelf.add({"AGENTS.md": "# Mine\n\n- Run `make gone` first.\n", "Makefile": "all:\n"}), "init"
    ) as served:
        page = served.press(served.request(), "assume-rest")
        taken = served.press(page, "offer-0")
        assert page.text.count("Take this offer") == taken.text.count("Take this offer") + 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_keeps_the_answers_though_a_connection_is_idle(shelf, number):
    with serving(shelf, "init") as served, socket.create_connection(("127.0.0.1", urlsplit(served.url).port)):
        page = served.request()
        served.press(page.type(with_a_box(page), "Keep these words"), "refresh")
        served.process.send_signal(number)
        assert served.end()[0] == 130
        assert "Your answers are saved" in served.said
    with serving(shelf, "init") as served:
        assert served.request().words(with_a_box(page)) == "Keep these words"


def test_the_guards(shelf):
    with serving(shelf, "init") as served:
        url, page = urlsplit(served.url), served.request()
        body = page.body("assume-rest")
        assert url.hostname == "127.0.0.1"
        refused = [
            *(served.request(path=path) for path in ("/", "/?token=", "/?token=%C3%A9", f"/?{url.query}x", "/other")),
            *(served.request(Host=host) for host in ("example.invalid", "localhost.example.invalid", "")),
            served.request("POST", body, "/"),
            served.request(Origin="http://example.invalid"),
            *(served.request("POST", body, Origin=o) for o in (None, "null", "http://example.invalid", "http://127.0.0.1")),
        ]  # fmt: skip
        assert [reply.status for reply in refused] == [403] * len(refused)
        assert served.request(path=f"/other?{url.query}").status == 404
        assert served.request("PUT").status == 405
        assert served.request("POST", f"{body}&text-0={'x' * MAX_BYTES}").status == 413
        assert served.request(Host="localhost:9").html == page.html
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert page.headers["Referrer-Policy"] == "same-origin"
        served.press(page, "leave")
        assert served.end() == (0, "Nothing was written.\n")
        assert served.said.count("token") == 1


def test_text_stays_text_on_every_page(shelf):
    words = "Mind </textarea><script>x</script> and \u202e\x1b[2J"
    with serving(shelf, "init") as served:
        first = served.request()
        pages = [served.press(first.fill(with_a_box(first), words), "refresh"), served.press(first, "next")]
        pages += [to_review(served)]
        pages += [served.press(pages[-1], "topics")]
    assert "\\u202e\\x1b[2J" in pages[0].text  # it is left out of the file, and so of the diff
    for page in pages:
        assert "<script>x</script> and \\u202e" in page.text
        assert not any(raw in page.html for raw in ("<script", "\u202e", "\x1b"))


@pytest.mark.parametrize(
    ("environment", "is_terminal", "opens"),
    [({"DISPLAY": ":0"}, True, True), ({"DISPLAY": ":0"}, False, False), ({}, True, False), ({"DISPLAY": ":0", "SSH_CONNECTION": "192.0.2.1 5 192.0.2.2 2222"}, True, False)],
)  # fmt: skip
def test_a_browser_opens_only_at_a_desktop_and_ssh_gets_its_command(environment, is_terminal, opens):
    said, stream = [], mock.Mock(isatty=lambda: is_terminal)
    with (
        mock.patch.dict(os.environ, environment | {"LOGNAME": "ada"}, clear=True),
        mock.patch.object(server, "sys", platform="linux", stdout=stream, stderr=stream),
        mock.patch.object(server, "threading") as threading,
        server.announced(8123, "/?token=t", said.append),
    ):
        assert threading.Thread.called == opens
        for call in threading.Thread.call_args_list:
            [address] = call.kwargs["args"]
            page = Path(address.removeprefix("file://"))
            assert "token" not in address and "url=http://127.0.0.1:8123/?token=t" in page.read_text()
            assert not page.stat().st_mode & 0o077
    assert not (opens and page.exists())
    assert "answer at http://127.0.0.1:8123/?token=t" in said
    assert said[0].endswith("ssh -L 8123:127.0.0.1:8123 -N -p 2222 ada@192.0.2.2") == ("SSH_CONNECTION" in environment)


def test_a_whole_interview_in_a_browser_without_scripts(shelf, browser):
    page = browser.new_page(java_script_enabled=False, viewport={"width": 1400, "height": 900})
    requested, complaints = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))

    def click(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()

    with serving(shelf, "init") as served:
        page.goto(served.url)
        question = page.locator("fieldset.multi").first
        assert question.bounding_box()["x"] < page.get_by_role("region", name="Evidence").bounding_box()["x"]
        question.get_by_label("Other").fill("Never touch <the> ledger")
        question.get_by_label("Skip").check()
        click("Continue")
        assert "Skip would drop your words" in page.get_by_role("alert").inner_text()
        click("Refresh the preview")
        assert "Never touch <the> ledger" in page.get_by_role("region", name="Preview").inner_text()
        page.set_viewport_size({"width": 360, "height": 700})
        while page.get_by_role("button", name="Continue").count():
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            click("Continue")
        with page.expect_navigation():
            page.get_by_role("checkbox").first.press("Enter")
        assert not (shelf.root / "AGENTS.md").exists()
        click("Write the ticked files")
        assert "Created AGENTS.md" in page.inner_text("main")
        assert served.end()[0] == 0
    assert "Never touch <the> ledger" in shelf.read()
    assert (set(requested), complaints) == ({served.url}, [])


def test_a_reload_and_the_browsers_back_keep_what_is_on_the_page(library, browser):
    page = browser.new_page()

    def click(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()

    with serving(library, "plan", "ticket.md") as served:
        page.goto(served.url)
        page.get_by_label("Complex").check()
        for _ in range(4):
            click("Continue")
        box, choice = page.locator("textarea").last, page.get_by_label("A call from other code here")
        with page.expect_response(lambda response: response.status == 204):
            box.fill("Half a thought")
        with page.expect_response(lambda response: response.status == 204):
            choice.check()
        for wipe in (page.reload, page.go_back):
            wipe()
            assert (box.input_value(), choice.is_checked()) == ("Half a thought", True)
        click("Assume the rest")
        assert "Half a thought" in page.inner_text("main")
        with page.expect_response(lambda response: response.status == 204):
            page.get_by_role("checkbox").first.uncheck()
        page.reload()
        assert not page.get_by_role("checkbox").first.is_checked()
