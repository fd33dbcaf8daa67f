"""The checks that hold a request against the code, the past decisions and the conventions."""

import dataclasses

import pytest

from groundrules.flows.gate import passes
from groundrules.flows.gate.checks import conventions, decisions, reality, sufficiency
from groundrules.model.evidence import Citation
from groundrules.model.gate import Effect, WrittenRule
from groundrules.model.interview import Answer
from groundrules.model.request import Kind, Request, Statement
from groundrules.request.resolutions import applied
from support import LIBRARY

CODE = LIBRARY | {
    "src/shelf/options.py": """
        import argparse

        commands = argparse.ArgumentParser().add_subparsers()
        listing = commands.add_parser("list")
        listing.add_argument("-j", "--json", action="store_true")
        lending = commands.add_parser("lend")
        lending.add_argument("--due-date")
        """,
    "src/shelf/web.py": """
        @app.get("/books/{number}")
        def book(number):
            subprocess.run(["git", "--quiet"])
        """,
    "src/shelf/people.py": """
        class Borrower:
            def close(self): ...


        class Lender:
            def greet(self): ...
        """,
    "src/shelf/renewals.py": "def renew_loan():\n    raise NotImplementedError\n\n\ndef end_loan():\n    pass\n",
    "src/shelf/fines.py": "@overload\ndef late_fee(days): ...\ndef late_fee(days): ...\ndef fines(): ...\n",
    "src/shelf/members.py": 'router = APIRouter(prefix="/members")\n\n@router.post("/invite")\ndef invite(): ...\n',
    "src/cli/audit.rs": "struct Audit {\n    #[arg(long)]\n    pub dry_run: bool,\n}\n",
    "app/api/covers/[id]/route.ts": "const size = 3;\nexport function GET() {}\n",
    "routes/api.php": "<?php\nRoute::post('shelves/{slug}/copy', Copy::class);\nRoute::get('token', Token::class);\n",
    "src/shelf/replies.py": 'def read(r):\n    return r.get("barcode")\n',
    "tests/helpers.py": "def make_book(): ...\n",
}


def record(decision, status="Accepted", title="Storage", more=""):
    return (
        f"# 1. {title}\n\n## Status\n\n{status}\n\n## Context\n\nMySQL is popular.\n\n## Decision\n\n{decision}\n{more}"
    )


def examined(check, project, text):
    result = check.examine(project.case(text))
    for finding in result.findings:
        assert 2 <= len(finding.options) <= 3
        assert len(finding.question) <= 120
        assert finding.evidence[0].citation.path == "a.md"
    return result


def raised(check, project, text):
    return [f"{finding.severity} {finding.id}" for finding in examined(check, project, text).findings]


@pytest.mark.parametrize("check", [reality, decisions, conventions])
@pytest.mark.parametrize("text", ["", "Rename `load_books` to `read_books`.", "貸出の一覧を追加する。", "Use MongoDB."])
def test_an_empty_repository_raises_nothing(project, check, text):
    assert raised(check, project, text) == []


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Add a function `overdue_loans` to list the late ones.", "src/shelf/loans.py:4"),
        ("Implement overdue_loans() in src/shelf/loans.py", "src/shelf/loans.py:4"),
        ("Create a Borrower class that holds a name.", "src/shelf/people.py:1"),
        ("Add a `close` method to `Borrower`.", "src/shelf/people.py:2"),
        ("Add `count_books` and `overdue_loans`.", "src/shelf/loans.py:4"),
        ("New function: `overdue_loans`", "src/shelf/loans.py:4"),
        ("Add `late_fee` to fines.py", "src/shelf/fines.py:2"),
        ("Add `late_fee`.", "src/shelf/fines.py:2"),
        ("Add a late fee.", "src/shelf/fines.py:2"),
        ("Add fines", "src/shelf/fines.py:4"),
        ("Add a borrower class", "src/shelf/people.py:1"),
        ("Add a due date option", "src/shelf/options.py:7"),
        ("Add a `--dry-run` flag.", "src/cli/audit.rs:3"),
        ("Add an `audit` command.", "src/cli/audit.rs:1"),
        ("Add `shelf lend`.", "src/shelf/options.py:6"),
        ("Add a `POST /api/members/invite` endpoint.", "src/shelf/members.py:3"),
        ("Add a `GET /api/covers/:id` endpoint.", "app/api/covers/[id]/route.ts:2"),
        ("Add `POST /api/shelves/{id}/copy`.", "routes/api.php:2"),
        ("Add `GET /api/token`.", "routes/api.php:3"),
        ("Add a Borrower.close property.", "src/shelf/people.py:2"),
        ("Add a --json flag to the list command.", "src/shelf/options.py:5"),
        ("We should add a `lend` command.", "src/shelf/options.py:6"),
        ("Add a `GET /books/:id` endpoint.", "src/shelf/web.py:1"),
        ("Create `src/shelf/store.py` for the database code.", "src/shelf/store.py:1"),
    ],
)
def test_what_is_to_be_added_exists(project, text, place):
    (finding,) = examined(reality, project.add(CODE), text).findings
    assert (finding.id[:15], finding.severity, str(finding.evidence[1])) == ("reality-exists-", "MAJOR", place)
    assert finding.options[0].label.startswith("Reuse")


@pytest.mark.parametrize(
    "text",
    [
        "Add a `close` method to `Lender`.",
        "Add a `--json` flag to the `lend` command.",
        "Add a `--quiet` flag.",
        "Add a `--json` flag. The work is in src/shelf/web.py.",
        "Add a `new list` command.",
        "Add a `DELETE /books/{id}` endpoint.",
        "Add a `make_book` function.",
        "Add a `POST /teams/invite` endpoint.",
        "Add a `DELETE /api/covers/:id` endpoint.",
        "Add a book.",
        "Add `GET /barcode`.",
        "Add a late fee to the receipt.",
        "Add a close function.",
        "Add `overdue_loans` to the public exports.",
        "Add `overdue_loans` tests.",
        "Add a section to README.md.",
        "Don't add a `lend` command.",
        "# Loans\n\n## Tasks\n- [x] Add a `lend` command\n- [ ] Describe it",
        "Make `overdue_loans` return the late ones.",
        "Rename `load_books` to `read_books`, then update `read_books` to sort them.",
        "Add a `due_soon` function. Make `due_soon` skip returned books.",
        "Replace `os.path.join` with pathlib.",
        "Fix `pandas.read_csv` so that it takes our export.",
        "Fix `nightly_job`, which is my own script.",
        "Fix `run_job`\n\n```\nTraceback (most recent call last):\n  File 'job.py', line 2, in run_job\n```",
        "Add the reminders to `src/shelf/reminders.py`.",
        "Update `config.json` when a book is lent.",
        "`fetch_cover()` crashes on a book without a title.",
        "Add a `list` subcommand, so that `shelf people list` names the borrowers.",
        "Add a `shelf people` command with two subcommands: `add` and `list`.\n\n- [ ] Implement list subcommand",
        "Implement the `renew_loan` function.",
        "Make `due_date` optional.",
        "Remove the old command.",
    ],
)
def test_reality_lets_through(project, text):
    assert raised(reality, project.add(CODE), text) == []


def test_what_exists_in_another_place_is_stated(project):
    result = examined(reality, project.add(CODE), "Add a `--json` flag to the `lend` command.")
    assert (len(result.findings), len(result.remarks)) == (0, 1)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Change `overdue_loan_list()` to skip returned books.", "It means `overdue_loans`"),
        ("Update src/shelf/loan.py to skip returned books.", "It means `src/shelf/loans.py`"),
        ("Rename the `--due-day` flag to `--until`.", "It means `--due-date`"),
        ("`load_book()` crashes on an empty shelf.", "It means `load_books`"),
        ("`compute_penalty` in src/shelf/loans.py should round down.", "Name the code that is meant"),
        ("Add a `total` method to the `Invoice` class.", "Name the code that is meant"),
        ("Fix the `send_invoice` function so that it rounds down.", "Name the code that is meant"),
        ("Fix the rounding in `send_invoice()`.", "Name the code that is meant"),
        ("Change `load_books` in `src/billing/tax.py` to round down.", "Name the code that is meant"),
        ("The existing `send_invoice` function should round down.", "Name the code that is meant"),
    ],
)
def test_what_is_to_be_changed_is_missing(project, text, first):
    (finding,) = examined(reality, project.add(CODE), text).findings
    assert (finding.id[:16], finding.severity, finding.options[0].label) == ("reality-missing-", "MAJOR", first)
    assert str(finding.evidence[1]).startswith("not found: `")


def test_the_request_and_the_papers_beside_it_are_no_evidence(project):
    text = "Fix `send_invoice` so that it rounds down."
    project.add(CODE | {"tickets/a.md": text, "tickets/b.md": "See `send_invoice`."})
    assert raised(reality, project, text) == ["MAJOR reality-missing-send-invoice"]


MADR = """---
status: {status}
---
# Where reminders go

## Considered Options

* A daily digest
* Push notifications

## Decision Outcome

Chosen option: "A daily digest", because it is quiet.
"""
MONGO = "Store the reminders in MongoDB."
ADR = "docs/adr/0001-storage.md"
LOG = "# Decisions\n\n## 2026-05-20: Which database do we use?\n\nDecision: PostgreSQL\n"
ASKED = "# Log\n\n## How long does a loan last?\n\nDecision: 14 days\n\n## Do we support Windows?\n\nDecision: No\n"
TABLE = "# shelf\n\n## Key Decisions\n\n| Decision | Rationale | Outcome |\n|---|---|---|\n| Use PostgreSQL | Known | {} |\n"
BULLETS = "# Decisions\n\n- We do not use Redis.\n- Passwords are hashed with argon2.\n"
APPENDED = "\n## 2026-05-20: Which database do we use?\n\nDecision: PostgreSQL\n"
PROJECT = ".planning/PROJECT.md"
SCOPE = {PROJECT: "# shelf\n\n### Out of Scope\n\n- Mobile app — the web comes first\n- GraphQL\n"}


@pytest.mark.parametrize(
    ("files", "text", "kind", "place"),
    [
        ({"DECISIONS.md": BULLETS + APPENDED}, "Cache covers in Redis.", "technology", "DECISIONS.md:3"),
        ({"DECISIONS.md": BULLETS + APPENDED}, MONGO, "technology", "DECISIONS.md:8"),
        ({"DECISIONS.md": "- No telemetry.\n" + APPENDED}, "Add telemetry.", "ruled-out", "DECISIONS.md:1"),
        ({"DECISIONS.md": BULLETS}, "Use bcrypt to hash passwords", "technology", "DECISIONS.md:4"),
        (SCOPE, "Build a mobile app for borrowers.", "ruled-out", f"{PROJECT}:5"),
        (SCOPE, "We need a mobile app.", "ruled-out", f"{PROJECT}:5"),
        (SCOPE, "Expose the loans through GraphQL.", "technology", f"{PROJECT}:6"),
        ({ADR: record("We will use PostgreSQL.")}, MONGO, "technology", f"{ADR}:13"),
        ({ADR: record("We chose httpx over aiohttp.")}, "Fetch covers with aiohttp.", "technology", f"{ADR}:13"),
        ({ADR: record("Settings are kept in TOML.")}, "Read the settings as YAML.", "technology", f"{ADR}:13"),
        ({ADR: record("We will not support Windows.")}, "Add Windows support.", "ruled-out", f"{ADR}:13"),
        ({ADR: record("A loan lasts 14 days.")}, "A loan must last 30 days.", "value", f"{ADR}:13"),
        ({"adr/1.md": MADR.format(status="accepted")}, "Add push notifications.", "ruled-out", "adr/1.md:9"),
        ({"docs/decisions.md": LOG}, MONGO, "technology", "docs/decisions.md:5"),
        ({"DECISIONS.md": "# Decisions\n\n- No telemetry.\n"}, "Add telemetry.", "ruled-out", "DECISIONS.md:3"),
        ({"DECISIONS.md": ASKED}, "A loan must last 30 days.", "value", "DECISIONS.md:5"),
        ({"DECISIONS.md": ASKED}, "Add Windows support.", "ruled-out", "DECISIONS.md:9"),
        ({".planning/PROJECT.md": TABLE.format("Pending")}, MONGO, "technology", ".planning/PROJECT.md:7"),
        ({ADR: record("We use PostgreSQL.")}, f"{MONGO} This supersedes ADR-7.", "technology", f"{ADR}:13"),
    ],
)
def test_a_request_goes_against_a_decision(project, files, text, kind, place):
    (finding,) = examined(decisions, project.add(LIBRARY | files), text).findings
    assert finding.id.startswith(f"decisions-{kind}-")
    assert (finding.severity, str(finding.evidence[1])) == ("MAJOR", place)
    keep, overturn, _ = finding.options
    assert text.startswith(keep.retracts[0].text)
    assert (overturn.effect, overturn.retracts) == (Effect.SETTLES, ())


@pytest.mark.parametrize(
    ("files", "text"),
    [
        *(({ADR: record("We use PostgreSQL.", s)}, MONGO) for s in ("Proposed", "Rejected", "Superseded by ADR-2")),
        (
            {ADR: record("We use PostgreSQL."), "docs/adr/0002-free.md": record("Any store.", "Supersedes ADR-0001")},
            MONGO,
        ),
        ({"adr/1.md": MADR.format(status="deprecated")}, "Add push notifications."),
        ({"adr/1.md": MADR.format(status="accepted")}, "Add a daily digest."),
        ({"docs/decisions.md": LOG + "\n## 2026-06-01: Which database do we use?\n\nDecision: MongoDB\n"}, MONGO),
        ({"DECISIONS.md": ASKED + "\n## Which holds?\n\nDecision: Add Windows support.\n"}, "Add Windows support."),
        ({".planning/PROJECT.md": TABLE.format("Superseded")}, MONGO),
        ({ADR: record("We use PostgreSQL.")}, f"{MONGO} This supersedes ADR-0001."),
        ({ADR: record("We use PostgreSQL.")}, "Store the reminders in Postgres, not in MongoDB."),
        ({ADR: record("We use PostgreSQL.")}, "Add an importer for books from MongoDB."),
        ({ADR: record("We use PostgreSQL for analytics.")}, MONGO),
        ({ADR: record("Settings are kept in TOML.")}, "Export the loans as CSV."),
        ({ADR: record("We will not support Windows.")}, "Show the return windows of each loan."),
        (SCOPE, "Add a mobile layout to the web page."),
        ({ADR: record("A loan lasts 14 days.")}, "A loan must last two weeks."),
    ],
)
def test_decisions_let_through(project, files, text):
    assert raised(decisions, project.add(LIBRARY | files), text) == []


def test_the_code_outweighs_a_decision(project):
    project.add(LIBRARY | {ADR: record("We use PostgreSQL."), "requirements.txt": "pymongo\n"})
    result = examined(decisions, project, MONGO)
    assert not result.findings
    assert str(result.remarks[0].evidence[0]) == "requirements.txt:1"


@pytest.mark.parametrize(("option", "count"), [(0, 1), (1, 0)])
def test_a_logged_answer_is_read_back_as_it_was_meant(project, option, count):
    case = project.add(LIBRARY | {ADR: record("We use PostgreSQL.")}).case(MONGO)
    (finding,) = decisions.examine(case).findings
    logged = WrittenRule(finding.options[option].label, Citation("decisions.log.jsonl", 1), finding.question)
    repo_context = dataclasses.replace(case.repo_context, decisions=(*case.repo_context.decisions, logged))
    assert len(decisions.examine(dataclasses.replace(case, repo_context=repo_context)).findings) == count


GENERATED = {"src/shelf/schema.py": "# Code generated by schemer. DO NOT EDIT.\nX = 1\n"}
GLOSSARY = {"GLOSSARY.md": "# Words\n\n**Borrower**:\nWho has a book.\n_Avoid_: customer, client\n"}


def rule(text, path="AGENTS.md"):
    return {path: f"# Rules\n\n{text}\n"}


@pytest.mark.parametrize(
    ("files", "text", "expected"),
    [
        (rule("- Use httpx, not requests."), "Fetch covers using `requests`.", "MAJOR conventions-technology"),
        (rule("Never use `eval`.", "CONTRIBUTING.md"), "Parse filters with `eval()`.", "MAJOR conventions-ruled-out"),
        (
            rule("Do not log email addresses.", "ARCHITECTURE.md"),
            "Log each email address.",
            "MAJOR conventions-ruled-out",
        ),
        (rule("Pages must hold at most 50 books."), "Pages must hold 200 books.", "MAJOR conventions-value"),
        (rule("Never edit `src/shelf/store.py`."), "Add an index to `store.py`.", "MAJOR conventions-off-limits"),
        (rule("Do not touch these:\n\n- `legacy/`"), "Update legacy/old.py.", "MAJOR conventions-off-limits"),
        (GENERATED, "Edit `src/shelf/schema.py` to add a field.", "MAJOR conventions-off-limits"),
        (rule("No new dependencies."), "Print tables using the `rich` library.", "MAJOR conventions-dependency"),
        (rule("Ask before you add a dependency."), "Add rich as a dependency.", "MINOR conventions-dependency"),
        ({}, "Install the tools with Poetry.", "MINOR conventions-pattern"),
        ({}, "Write the tests with unittest.", "MINOR conventions-pattern"),
        (
            rule("All API responses use snake_case keys."),
            "Use camelCase keys in API responses",
            "MAJOR conventions-technology",
        ),
        (rule("Passwords are hashed with argon2."), "Use bcrypt to hash passwords", "MAJOR conventions-technology"),
        (
            rule('- **Shelf**: some books. Do not call it a "rack".', "GLOSSARY.md"),
            "Sort each rack.",
            "MINOR conventions-term",
        ),
        (
            rule('- **Loan**: a lent book. Avoid: "rental".', "GLOSSARY.md"),
            "List the rentals.",
            "MINOR conventions-term",
        ),
        (GLOSSARY, "Show each customer their loans.", "MINOR conventions-term"),
    ],
)
def test_a_request_departs_from_a_convention(project, files, text, expected):
    (found,) = raised(conventions, project.add(LIBRARY | files), text)
    assert found.startswith(f"{expected}-")


@pytest.mark.parametrize(
    ("files", "text"),
    [
        (rule("Use httpx, not requests."), "Retry failed requests with a delay."),
        (rule("Use httpx, not requests.") | {ADR: record("We use `requests`.")}, "Fetch covers using `requests`."),
        (rule("No test regressions."), "Add a regression test."),
        (rule("No JS components."), "Add two components."),
        (rule("Never run `npm test` by hand."), "Install it with npm."),
        (rule("The core is a zero-dependency parser."), "Add rich as a dependency."),
        (rule("Don't change the `pyproject.toml` ignore lists."), "Add a script to `pyproject.toml`."),
        (rule("Never use `eval`."), "Parse filters without calling `eval`."),
        (rule("Never use `print` in the server."), "Show the total with `print`."),
        (rule("Never use `eval`.", "tools/AGENTS.md"), "Parse filters with `eval`."),
        (rule("Never log passwords.") | {ADR: record("We log passwords.")}, "Log the passwords."),
        (rule("Pages must hold at most 50 books."), "Pages must hold 20 books."),
        (rule("Never edit `dist/`; change `src/shelf/store.py` instead."), "Add an index to `src/shelf/store.py`."),
        (rule("Never edit existing files in `migrations/`."), "Add an index in `migrations/0002.sql`."),
        (GENERATED, "Add a field to the model, and regenerate `src/shelf/schema.py`."),
        (GENERATED, "Print the fields that are defined in `src/shelf/schema.py`."),
        (rule("No new dependencies."), "Write the rows using the `csv` library."),
        (rule("No new dependencies."), "Check it with the pytest library."),
        (rule("No new dependencies.") | {ADR: record("We use rich.")}, "Add rich as a dependency."),
        ({}, "Migrate from uv to Poetry. Install the tools with Poetry."),
        ({}, "Add support for Poetry projects."),
        (rule("All API responses use snake_case keys."), "Use PascalCase for the API classes."),
        (GLOSSARY, "Rename customer to borrower."),
    ],
)
def test_conventions_let_through(project, files, text):
    assert raised(conventions, project.add(LIBRARY | files), text) == []


@pytest.mark.parametrize(("path", "count"), [("legacy/old.py", 1), ("src/shelf/schema.py", 0)])
def test_a_slice_may_list_a_generated_file_but_not_one_that_is_off_limits(project, path, count):
    case = project.add(LIBRARY | GENERATED | rule("`legacy/` is off limits.")).case("")
    request = Request(statements=(Statement(Kind.CONTEXT, f"Files: `{path}`", Citation("plan.yaml", 9)),))
    assert len(conventions.examine(dataclasses.replace(case, request=request)).findings) == count


def test_a_slice_may_not_list_a_generated_file_that_a_rule_forbids(project):
    case = project.add(LIBRARY | rule("Never edit `src/shelf/store.py` by hand; it is generated.")).case("")
    request = Request(statements=(Statement(Kind.CONTEXT, "Files: `src/shelf/store.py`", Citation("plan.yaml", 9)),))
    (finding,) = conventions.examine(dataclasses.replace(case, request=request)).findings
    assert finding.id == "conventions-off-limits-src-shelf-store-py"


def test_each_rule_has_its_own_finding_even_in_one_sentence(project):
    project.add(LIBRARY | {"DECISIONS.md": BULLETS + "- 2026-01-02: A loan lasts 14 days.\n" + APPENDED})
    assert raised(decisions, project, "Store loans in MongoDB and cache them in Redis. A loan must last 30 days.") == [
        "MAJOR decisions-technology-mongodb",
        "MAJOR decisions-technology-redis",
        "MAJOR decisions-value-a-loan-lasts-14",
    ]


def test_names_beyond_the_third_share_a_finding(project):
    text = " ".join(f"Fix `send_{word}` so that it rounds down." for word in ("fee", "tax", "tip", "due", "sum"))
    *own, rest = examined(reality, project.add(CODE), text).findings
    assert [each.id for each in own] == [f"reality-missing-send-{word}" for word in ("fee", "tax", "tip")]
    assert "`send_due` and `send_sum`" in rest.question


def after_the_first_option(check, project, text):
    case = project.case(text)
    (finding,) = check.examine(case).findings
    resolution = passes.resolution(finding, Answer(keys=(finding.options[0].key,)))
    return dataclasses.replace(case, request=applied(case.request, [resolution]))


@pytest.mark.parametrize(
    ("check", "files", "text"),
    [
        (decisions, {ADR: record("We will not use MongoDB.")}, "Set up MongoDB."),
        (conventions, rule("Never use `eval`."), "Parse filters with `eval`."),
        (conventions, rule("No new dependencies."), "Add rich as a dependency."),
        (conventions, rule("Never edit `src/shelf/store.py`."), "Add an index to `store.py`."),
    ],
)
def test_keeping_a_rule_only_retracts_and_assuming_does_not(project, check, files, text):
    (finding,) = examined(check, project.add(LIBRARY | files), text).findings
    assert " although " in finding.default_if_unanswered
    case = after_the_first_option(check, project, text)
    assert not case.request.statements
    assert [each.id for each in sufficiency.examine(case).findings] == ["sufficiency-no-goal"]
    assert not sufficiency.examine(after_the_first_option(check, project, f"{text} Export loans as CSV.")).findings


@pytest.mark.parametrize(
    ("check", "files", "wrong", "right"),
    [
        (reality, {}, "`load_book`", "`load_books`"),
        (reality, {}, "src/shelf/loan.py", "src/shelf/loans.py"),
        (conventions, GENERATED, "`schema.py`", "the source that `src/shelf/schema.py` is regenerated from"),
        (
            conventions,
            rule("Never edit `store.py`; it is generated from `loans.py`."),
            "`store.py`",
            "`src/shelf/loans.py`",
        ),
    ],
)
def test_choosing_other_code_exchanges_the_name(project, check, files, wrong, right):
    case = after_the_first_option(check, project.add(LIBRARY | files), f"Update {wrong} to skip lost books.")
    assert [(s.kind, s.text) for s in case.request.statements] == [(Kind.GOAL, f"Update {right} to skip lost books.")]


@pytest.mark.parametrize(
    "text", ["Implement `end_loan`.", "`overdue_loans` is only a stub. Implement `overdue_loans` for late loans."]
)
def test_a_stub_is_there_to_be_implemented(project, text):
    assert raised(reality, project.add(CODE), text) == []
