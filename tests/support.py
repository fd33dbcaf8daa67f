"""Small repositories to test on, and ways to drive the product as a user would."""

import asyncio
import contextlib
import io
import json
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import yaml

from groundrules.cli.main import main
from groundrules.evidence.scan import scan
from groundrules.flows.gate.context import CheckContext
from groundrules.model.request import Source
from groundrules.request.parser import parse
from groundrules.session.gate.repo_context import repo_context
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.setups.gate import GateSetup, Submission
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.session.setups.start import StartSetup
from groundrules.tui.interview import InterviewApp

REPOSITORY = Path(__file__).parent.parent
RECORD = ".groundrules/record.yaml"

SHELF = {
    "pyproject.toml": """
        [project]
        name = "shelf"
        description = "Keeps track of the books you lend."

        [dependency-groups]
        dev = ["pytest", "ruff", "mypy"]
        """,
    "uv.lock": "",
    ".gitignore": "dist/\n",
    "CHANGELOG.md": "# Changes\n",
    "src/shelf/__init__.py": "",
    "tests/test_shelf.py": "",
    ".github/workflows/ci.yml": """
        on: [pull_request]
        jobs:
          test:
            steps:
              - run: uv sync
              - run: |
                  uv run ruff check .
                  uv run mypy src
                  uv run pytest --cov
        """,
}


LIBRARY = {
    "pyproject.toml": SHELF["pyproject.toml"].replace("[dependency-groups]", '[project.scripts]\n        shelf = "shelf.cli:main"\n\n        [dependency-groups]'),
    "README.md": "# shelf\n\nKeeps track of the books you lend.\n",
    "src/shelf/cli.py": "from shelf.loans import overdue_loans\n\n\ndef main():\n    \"\"\"The command line: list, lend.\"\"\"\n    print(overdue_loans())\n",
    "src/shelf/loans.py": "import datetime\n\n\ndef overdue_loans(today=None):\n    return []\n",
    "src/shelf/store.py": "import sqlite3\n\n\ndef load_books():\n    return sqlite3.connect('shelf.db').execute('select * from books')\n",
    "tests/test_loans.py": "from shelf.loans import overdue_loans\n\n\ndef test_none():\n    assert overdue_loans() == []\n",
}  # fmt: skip

TICKET = """# Reminders for overdue loans

Lenders forget who has their books, because nothing tells them when a loan is late.

## Steps
1. Make `overdue_loans` return the loans that are past their date
2. Add a `remind` command that prints one line for each borrower
3. Describe reminders in README.md

## Acceptance criteria
- `overdue_loans` returns a loan due yesterday, and not one due today
- `remind` prints two lines for two borrowers

## Out of scope
- Sending e-mail
"""

PITCH = (
    "Shelf is a CLI for people who lend books, so they never lose one. Users can add books, lend them to friends and "
    "export the list as CSV. Python and SQLite, no web UI."
)

PRD = """# Shelf PRD

## Overview
Shelf keeps track of the books that people lend.

## Target users
- Readers with many books

## Roadmap

### Phase 1: Catalogue
- Add a book by its ISBN
- Search books by author

### Phase 2: Lending
- Lend a book to a friend
- Send a reminder when a loan is overdue

## Non-goals
- Selling books
"""

PLAN_PATH = ".wipnote/plans/plan-0000abcd.yaml"

EXPORT_PLAN = """# Agreed on Monday.
meta:
  id: plan-0000abcd
  title: Shelf export
  status: active
  readiness: passed
  readiness_report: request-0000abcd
  open_assumptions: []
design:
  problem: Lists cannot leave the app.
  goals: [Export the books of a shelf as CSV]
  constraints: [Standard library only, "Not in scope: Importing"]
slices:
- num: 1
  title: Read the books
  what: Return each book's title and author from `load_books`.
  why: Serves G1, since the rows come from there.
  files: [src/shelf/store.py]
  done_when: [Two stored books give two pairs]
  tests: Add a test to tests/test_loans.py.
  effort: S
  risk: Low
  execution_status: not_started  # next up
- num: 2
  title: Export command
  what: Add `shelf export`, which prints CSV.
  why: Serves G1.
  files: [src/shelf/cli.py]
  deps: [1]
  done_when: [Three books print three rows]
  tests: Run it on a fixture.
  effort: M
  risk: Med
- num: 3
  title: Document it
  what: Describe the CSV columns in README.md.
  why: Serves G1.
  files: [README.md]
  done_when: [README.md lists the two columns]
  tests: Read it.
  effort: S
  risk: Low
  execution_status: not_started
"""

CLASHING = (
    "# Loan period\n\nIn `overdue_loans`, loans must expire after 14 days.\n\n## Acceptance criteria\n- It works properly\n",
    "# Longer loans\n\nIn `overdue_loans`, loans must expire after 4 weeks.\n",
)


def package_json(**scripts):
    return json.dumps({"name": "shop", "scripts": {k.replace("__", ":"): v for k, v in scripts.items()}}, indent=2)


def workflow(*commands):
    return "on: push\njobs:\n  ci:\n    steps:\n" + "".join(f"      - run: {command}\n" for command in commands)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Project:
    def __init__(self, root, git=True):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        if git:
            self.git("init", "-q", "-b", "main")

    def as_shelf(self):
        self.add(SHELF)
        for number in range(1, 6):
            self.commit(f"feat: lend book {number} (#{number})")
        return self

    def add(self, files):
        """Text that starts with a newline is dedented; one that starts with #! is made executable."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = (textwrap.dedent(content[1:]) if content.startswith("\n") else content).encode()
            path.write_bytes(content)
            if content.startswith(b"#!"):
                path.chmod(0o755)
        return self

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True).stdout

    def commit(self, message="change"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self

    def read(self, name="AGENTS.md"):
        return (self.root / name).read_bytes().decode()

    def contents(self):
        """Every file and folder outside .git, to prove that nothing changed."""
        paths = (path for path in self.root.rglob("*") if ".git" not in path.relative_to(self.root).parts)
        return {str(path.relative_to(self.root)): path.read_bytes() if path.is_file() else None for path in paths}

    def run(self, *arguments, answers=None, folder=".", typed=""):
        if answers is not None:
            file = self.root.parent / "answers.yaml"
            text = answers if isinstance(answers, str | bytes) else json.dumps(answers)
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
            arguments = (*arguments, "--answers", file)
        out, err = io.StringIO(), io.StringIO()
        no_screen = mock.patch("groundrules.cli.terminal.has_screen", return_value=False)
        keys = mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode(errors="surrogateescape"))))
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), no_screen, keys:
            code = main(["-C", str(self.root / folder), *map(str, arguments)])
        assert "internal error" not in err.getvalue()
        return Result(code, out.getvalue(), err.getvalue())

    def init(self, answers=None, *arguments):
        result = self.run("init", "--yes", *arguments, answers=answers)
        assert result.code == 0, result.err
        return self.read()

    def questions(self, answers=None):
        stages = self.run("questions", "init", answers=answers).json["stages"]
        return {question["header"]: question for stage in stages for question in stage["questions"]}

    def scan(self):
        return scan(self.root)

    def commands(self, cwd="."):
        """The first pick for each role."""
        return {str(c.role): c.run for c in reversed(self.scan().commands) if c.cwd == cwd}

    def facts(self, field):
        return [fact.value for fact in self.scan().facts if fact.field == field]

    def app(self):
        return InterviewApp(self.root, lambda progress: Session(self.root, Setup("init"), progress))

    def case(self, *texts):
        """What the lenses are given for these tickets, which are named a.md, b.md and so on."""
        sources = [Source(f"{name}.md", text) for name, text in zip("abcdef", texts, strict=False)]
        return CheckContext(parse(sources), repo_context(self.root, self.scan()))

    def plan_app(self, text=TICKET, **order):
        order = Order((Source("ticket.md", text),) * bool(text), **order)
        return InterviewApp(self.root, lambda progress: Session(self.root, PlanSetup(order), progress))

    def gate_app(self, *texts):
        submission = Submission(tuple(Source(f"{name}.md", text) for name, text in zip("abcdef", texts, strict=False)))
        return InterviewApp(self.root, lambda p: Session(self.root, GateSetup(submission), p))

    def start_app(self, document=None):
        source = document and Source("prd.md", document)
        return InterviewApp(self.root, lambda progress: Session(self.root, StartSetup(source), progress))

    def plan(self, *arguments, answers=None):
        """Writes a plan without a screen, and gives it as data."""
        result = self.run("plan", "--yes", "--json", *arguments, answers=answers)
        assert result.code == 0, result.out
        assert result.json["result"]["valid"], result.err
        return yaml.safe_load((self.root / result.json["result"]["plan"]).read_bytes())

    def interview(self, *arguments, answers=None, reply=lambda question: question["recommended"]):
        """Answers round after round, as an agent would. Gives each round's stage, and the answers."""
        answers, stages = dict(answers or {}), []
        while due := self.run("questions", *arguments, answers=answers).json["stages"]:
            stages += due
            answers |= {question["id"]: reply(question) for question in due[0]["questions"]}
        return stages, answers


def is_at_rest(app):
    """Whether the app has nothing left to do: no key or message is waiting or being handled, and no repaint is due.

    `Pilot.pause` only guesses that from the use of the processor, which says nothing on a busy machine.
    """
    screen = app.screen
    if screen._callbacks or screen._dirty_widgets or screen._layout_required or screen._scroll_required:
        return False
    if screen._repaint_required or screen._recompose_required or app._resize_timer or not app.keys.is_idle:
        return False
    queues = [node._message_queue for node in (app, *app._registry) if node.is_running]
    return all(queue.empty() and queue.ready_event._waiters for queue in queues)


async def at_rest(pilot, when=lambda: True):
    """Waits until `when` holds, which is for what a thread does, and the app has nothing left to do or has ended."""
    async with asyncio.timeout(60):
        while not (when() and (pilot.app._exit or is_at_rest(pilot.app))):
            if pilot.app._exception:
                raise pilot.app._exception
            await asyncio.sleep(0.005)


async def scanned(pilot):
    await at_rest(pilot, lambda: pilot.app.outcome.session)


async def loaded(pilot):
    await at_rest(pilot, lambda: pilot.app.is_loaded)


async def showing(pilot, text):
    await at_rest(pilot, lambda: text in screen_text(pilot))


async def press(pilot, *keys):
    """Each of `keys` is a key's name, or text to type when it starts with a quote."""
    for key in keys:
        await pilot.press(*(key[1:] if key.startswith("'") else [key]))
        await at_rest(pilot)


@contextlib.asynccontextmanager
async def running(project, size=(160, 48), app=None):
    async with (app or project.app()).run_test(size=size) as pilot:
        await scanned(pilot)
        yield pilot


def screen_text(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())
