"""Driving `--web` over plain HTTP, as a browser without scripts would."""

import contextlib
import http.client
import re
import subprocess
import sys
from html.parser import HTMLParser
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

from werkzeug.test import Client
from werkzeug.wrappers import Request

from groundrules.session.navigator import Navigator
from groundrules.web.form import Form
from groundrules.web.site import Site


class Page(HTMLParser):
    """`controls` are the inputs and text areas, each with the question or file that it belongs to as `owner`."""

    def __init__(self, status, headers, html):
        super().__init__()
        self.status, self.headers, self.html = status, headers, html
        self.controls, self.actions, self.questions, self.text = [], [], [], ""
        self._owner = self._tag = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs, self._tag = dict(attrs), tag
        if tag == "fieldset":
            self._owner = attrs.get("data-question") or attrs.get("data-file")
            self.questions += filter(None, [attrs.get("data-question")])
        elif tag in ("input", "textarea"):
            self.controls.append({"type": tag, "value": "", "owner": self._owner, "checked": False} | attrs)
            self.controls[-1]["checked"] = "checked" in attrs
        elif tag == "button" and not {"disabled", "hidden"} & attrs.keys():
            self.actions.append(attrs["value"])

    def handle_endtag(self, tag):
        self._tag = None

    def handle_data(self, data):
        if self._tag == "textarea":
            self.controls[-1]["value"] = data.removeprefix("\n")
        if self._tag != "style":
            self.text += data

    def words(self, owner):
        return next(c["value"] for c in self.controls if c["owner"] == owner and c["type"] == "textarea")

    def picked(self, owner):
        return [c.get("data-key", c["value"]) for c in self.controls if c["owner"] == owner and c["checked"]]

    def fill(self, owner, answer):
        """A list ticks those options and no other, and an empty one skips. A string is the user's own words."""
        controls = [control for control in self.controls if control["owner"] == owner]
        is_words = isinstance(answer, str)
        if not is_words and answer == ["keep"] and not any("data-key" in c for c in controls):
            return self
        unknown = set() if is_words else set(answer) - {control.get("data-key") for control in controls}
        assert not unknown, f"{owner} has no option {unknown}"
        for control in controls:
            if control["type"] == "textarea":
                control["value"] = answer if is_words else ""
            elif is_words or not answer:
                control["checked"] = control["value"] == ("other" if is_words else "skip")
            else:
                control["checked"] = control.get("data-key") in answer
        return self

    def type(self, owner, words):
        next(c for c in self.controls if c["owner"] == owner and c["type"] == "textarea")["value"] = words
        return self

    def reword(self, old, new):
        """Types in the box of a list's row."""
        next(c for c in self.controls if c["value"] == old)["value"] = new
        return self

    def button(self, verb, text):
        """The action of a button of the row with this text."""
        return next(c["name"] for c in self.controls if c["value"] == text).replace("text", verb)

    def body(self, action):
        sent = (c for c in self.controls if c["checked"] or c["type"] in ("hidden", "textarea"))
        return urlencode([*((c["name"], c["value"].replace("\n", "\r\n")) for c in sent), ("action", action)])


class Served:
    """A running `groundrules --web`. `url` is None if it ended without a form."""

    def __init__(self, process):
        self.process, self.url, self.said = process, None, ""
        for line in process.stderr:
            self.said += line
            if found := re.search(r"answer at (http://\S+)", line):
                self.url = found[1]
                break

    def request(self, method="GET", body=None, path=None, **headers):
        """A header that is None is left out."""
        url = urlsplit(self.url)
        if method == "POST":
            headers = {"Origin": f"http://{url.netloc}", "Content-Type": "application/x-www-form-urlencoded"} | headers
        with contextlib.closing(http.client.HTTPConnection(url.netloc, timeout=60)) as connection:
            headers = {name: value for name, value in headers.items() if value is not None}
            connection.request(method, path or f"/?{url.query}", body, headers)
            response = connection.getresponse()
            return Page(response.status, response.headers, response.read().decode())

    def press(self, page, action):
        reply = self.request("POST", page.body(action))
        return self.request() if reply.status == 303 else reply

    def end(self):
        """The exit code and standard output."""
        out, err = self.process.communicate(timeout=60)
        self.said += err
        return self.process.returncode, out


@contextlib.contextmanager
def serving(project, *arguments):
    command = [sys.executable, "-m", "groundrules", *map(str, arguments), "--web"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project.root, encoding="utf-8", **pipes) as process:
        try:
            yield Served(process)
        finally:
            process.kill()


def click(page, name, within=None):
    """Presses a button in a real browser, and waits for the next page."""
    with page.expect_navigation():
        (within or page).get_by_role("button", name=name, exact=True).click()


def opened(browser, served, question_id):
    page = browser.new_page(java_script_enabled=False)
    page.goto(served.url)
    while not page.locator(f"[data-question='{question_id}']").count():
        click(page, "Continue")
    return page


def row(page, text):
    return page.locator(".rows li").filter(has=page.get_by_label(f"Change: {text}")).first


def box(page, text):
    return row(page, text).get_by_role("textbox").first


def change(page, text, button):
    row(page, text).locator("summary").click()
    click(page, button, row(page, text))


def write(page, served):
    click(page, "Assume the rest")
    click(page, "Write the ticked files")
    assert served.end()[0] == 0


def in_process(session):
    """Opens the form without a server. `press` sends the page, and `rows` gives the rows of the list that it shows."""
    site = Site(form := Form(Navigator(session)))
    client = Client(Request.application(site.respond))

    def press(action):
        kind = "application/x-www-form-urlencoded"
        client.post(site.path, data=user.page.body(action), content_type=kind, headers={"Origin": "http://localhost"})
        user.page = Page(200, {}, client.get(site.path).text)

    user = SimpleNamespace(page=Page(200, {}, client.get(site.path).text), press=press, form=form)
    user.rows = lambda: form.asking.fields[0].rows
    return user


def on_page(session, question_id):
    """Opens the form without a server, and goes on to the page of a list."""
    user = in_process(session)
    while question_id not in user.page.questions:
        user.press("next")
    assert user.page.questions[0] == question_id
    return user


def fill_in(project, arguments, answers):
    """Runs `groundrules <arguments> --web` to its end, and gives the exit code and standard output.

    `answers` maps a question's id to option keys or own words; other questions keep the page's default. At the
    escalation menu it picks Answer, and Abort once that is unavailable or settles nothing.
    """
    with serving(project, *arguments) as served:
        page = served.url and served.request()
        for _ in range(500):
            if not (page and page.actions):
                return served.end()
            assert page.status == 200 and "<title>Error" not in page.html, page.text
            for question in answers.keys() & page.questions:
                page.fill(question, answers[question])
            ways = ("abort",) if "Nothing was settled" in page.text else ("next", "write", "answer", "abort")
            page = served.press(page, next(action for action in ways if action in page.actions))
        raise AssertionError(f"the form does not end: {page.text}")
