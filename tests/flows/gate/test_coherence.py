import pytest

from groundrules.flows.gate.checks.coherence import examine
from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.contradictions.clash import clash
from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS, Severity
from groundrules.model.request import Kind, Request, Statement

CLASHES = """
Reject empty passwords. | Empty passwords must be accepted.
The lock is released after half a minute. | The lock is released after 45 seconds.
A batch holds a dozen jobs. | A batch holds twenty jobs.
A team has at most 10 members. | A team must have at least 15 members.
Usernames have between 3 and 20 characters. | Usernames must have at least 25 characters.
The default page size is 200. | The maximum page size is 100.
Reject uploads larger than 5 MB. | Accept uploads up to 20 MB.
Backups run every night. | Backups run once a week.
The digest is sent at 9am. | The digest is sent at 17:00.
The launch date is March 1. | The launch date is April 15.
The Pro plan costs $10 per month. | The Pro plan costs $12 a month.
The library requires Python 3.11 or later. | The library must support Python 3.8.
Keep loan records for one year. | Purge loan records after 30 days.
All logs are kept for 30 days. | Audit logs are kept for one year.
Library cards never expire. | Library cards expire after 90 days.
A reader can belong to only one branch. | A reader can belong to multiple branches.
Retry failed webhooks three times. | Failed webhooks are never retried.
Reviews cannot be edited. | Authors can edit their reviews.
Due dates are stored in UTC. | Due dates are stored in the user's local time.
Store sessions in Redis. | Sessions are stored in PostgreSQL.
Sort the loans by date. | Sort the loans by title.
Guests can see prices. | Prices are hidden from guests.
New shelves are private by default. | New shelves are public by default.
The default branch is `main`. | The default branch is `develop`.
`mode` defaults to `fast`. | When `mode` is not given, use `safe`.
Users must verify their email before posting. | Users can post without verifying their email.
The phone number is required at signup. | The phone number is optional at signup.
Only the owner can transfer a shelf. | Any member can transfer a shelf.
Covers must be PNG only. | Users can upload JPEG covers.
Charge the card before shipping the book. | The card is charged after the book is shipped.
Flags take precedence over the profile. | The profile wins over flags.
In src/shelf/config.py, the cover limit must be 10 MB. | The cover limit must be 20 MB.
The cover limit must be 10 MB in `src/shelf/config.py`. | The cover limit must be 20 MB.
The cover limit in config.py must be 10 MB. | The cover limit must be 20 MB in src/shelf/config.py.
Sessions expire after 30 minutes | Sessions should expire after 24 hours (src/shelf/sessions.py).
Sessions expire after 30 minutes | Make sessions expire after 24 hours in src/shelf/sessions.py.
Retry a failed request 3 times in `send_request`. | Retry a failed request 5 times.
In src/shelf/auth.py, passwords must be at least 12 characters. | Passwords must be at most 8 characters.
In `Desk.lend()`, charge the card before shipping the book. | Charge the card after shipping the book.
src/shelf/api.py: a missing book must return 404. | A missing book must return 410.
In `Shelf`, the cover limit must be 10 MB. | The cover limit must be 20 MB.
In src/shelf/config.py covers must be at most 1 MB. | Covers must be at least 2 MB.
Change src/shelf/config.py so that the cover limit is 10 MB. | The cover limit must be 20 MB.
The command prints three rows. | The command prints five rows.
Fines are paid only at the desk. | Fines can also be paid at the kiosk.
Every loan must have a note. | The note of a loan is optional.
The default format is JSON. | The default format is CSV.
Staff have unlimited loans. | Staff are limited to 20 loans.
Delete the export immediately. | Keep the export for 30 days.
The worker is stateless. | The worker is stateful.
Loans are soft-deleted. | Loans are hard-deleted.
Search ignores case. | Search is case-sensitive.
Tokens are signed with RS256. | Tokens are signed with HS256.
Show the loans in reverse chronological order. | Show the loans oldest first.
The server listens on port 80. | The server listens on port 8080.
"""
LOOK_ALIKES = """
Reject expired loans. | An expired loan gives 401.
The lock is released after half a minute. | The lock is released after 30 s.
Each user gets 1 GB of storage. | Each user gets 1024 MB of storage.
Each user gets 1 GB of storage. | Each user gets 1000 MB of storage.
A team has at most 10 members. | A team has at least 5 members.
The default page size is 20. | The maximum page size is 100.
Files over 10 MB are rejected. | Files up to 10 MB are accepted.
Free users can create 3 shelves. | Paid users can create 50 shelves.
Logs are kept for 30 days. | Audit logs are kept for one year.
The plan costs $10 per month. | The plan costs $100 per year.
Orders over $100 get a 10% discount. | Orders over $200 get a 20% discount.
Retry every 5 seconds. | Retry for 2 minutes.
The request body is limited to 1 MB. | The response body is limited to 10 MB.
Support Python 3.9. | Support Python 3.12.
Due dates are stored in UTC. | Due dates are displayed in the user's local time.
Users can sort the loans by date. | Users can sort the loans by title.
Public shelves appear in search. | Private shelves do not appear in search.
Dark mode is off by default. | Users can turn dark mode on.
Add a command to enable alerts. | Add a command to disable alerts.
Backups must not be public. | Backups must be private.
Never log passwords. | Log every password change.
Add loan deletion. | Customers cannot delete a loan.
Admins can message members. | Members cannot message admins.
Users can export their loans. | Users cannot export their loans while a migration is running.
The cover is optional. | The cover must be square.
Only signed-in users can comment. | Editors can comment.
Only admins can delete shelves. | Deleting a shelf requires confirmation.
Charge the card before shipping the book. | Ship the book after charging the card.
Run the tests before the migration. | Run the tests after the migration.
The limit must be 10 MB in src/shelf/covers.py. | The limit must be 20 MB in src/shelf/scans.py.
The timeout must be 1 s in tests/conftest.py. | The timeout must be 30 s.
The timeout must be 5 s in `fetch_cover`. | The default timeout must be 30 s.
The timeout must be 5 s in `dry_run` mode. | The timeout must be 30 s.
Do not rename the helpers in src/shelf/api.py. | Rename the helpers.
The command prints three rows. | The command prints one header line.
The command prints three rows. | The command prints one header row.
Migrate handler 1. | Migrate handler 2.
Migrate handler one. | Migrate handler two.
Migrate the one numbered 3. | Migrate the one numbered 4.
Migrate record 3. | Migrate record 4.
Migrate the 3rd. | Migrate the 4th.
Migrate handlers 1 and 2. | Migrate handlers 3 and 4.
Migrate handlers 1 to 5. | Migrate handlers 6 to 9.
Migrate handler 3 routes. | Migrate handler 4 routes.
Check 1 passes. | Check 2 passes.
Handler 1 is migrated. | Handler 2 is migrated.
When one or more books are late, show a warning and go on. | When all books are late, go on without a warning.
When all books are back, close the loan. | When some books are back, do not close the loan.
Die Ausleihe dauert 14 Tage für Bücher. | Die Ausleihe dauert 7 Tage für Filme.
"""


def listed(*sentences, title="Lending"):
    return f"# {title}\n\n## Requirements\n\n" + "".join(f"- {sentence}\n" for sentence in sentences)


def findings(project, *texts):
    return {finding.id: finding for finding in examine(project.case(*texts)).findings}


@pytest.mark.parametrize(("table", "expected"), [(CLASHES, True), (LOOK_ALIKES, False)], ids=["clashes", "look-alikes"])
def test_pairs_are_judged_alike_in_either_order(table, expected):
    pairs = [line.split(" | ") for line in table.strip().splitlines()]
    assert [(a, b) for a, b in pairs if {bool(clash(a, b)), bool(clash(b, a))} != {expected}] == []


@pytest.mark.parametrize(
    "text", ["", "§7 ¤3", "only", "before", "every ", "0 times a day", "9" * 500, "第三步 30 秒", '`` ""']
)
def test_odd_text_clashes_with_nothing(text):
    assert clash(text, text) == clash(text, "Loans last 14 days.") == ""


def test_one_pair_is_asked_by_its_values(project):
    found = findings(project, "# Loans\n\nLoans expire after 14 days.\n", listed("Loans must expire after one month."))
    finding = found["coherence-ticket-conflict"]
    assert finding.severity is Severity.BLOCKER
    assert finding.question == 'Which holds: "Loans expire after 14 days" or "Loans must expire after one month"?'
    assert [str(quote) for quote in finding.evidence] == ["a.md:3", "b.md:5"]
    assert [{s.citation.path for s in way.retracts} for way in finding.options] == [{"b.md"}, {"a.md"}, set()]
    assert {statement.citation.path for statement in finding.replaces} == {"a.md", "b.md"}


def test_many_pairs_are_one_question_and_either_side_settles_it(project):
    case = project.case(
        listed("Covers must be at most 2 MB.", "Guests can reserve books."),
        listed("Covers must be at most 5 MB.", "Guests must not reserve books.", title="Limits"),
    )
    (finding,) = examine(case).findings
    assert [str(quote) for quote in finding.evidence] == ["a.md:5", "b.md:5", "a.md:6", "b.md:6"]
    for way in finding.options[:2]:
        left = tuple(each for each in case.request.statements if each not in way.retracts)
        assert len({each.text for each in case.request.statements}) - len({each.text for each in left}) == 2
        assert not examine(CheckContext(Request(case.request.sources, statements=left), case.repo_context)).findings


def test_an_answer_that_clashes_is_its_own_question_and_is_recommended(project):
    case = project.case(listed("Loans expire after 14 days."))
    answer = Statement(Kind.CRITERION, "A loan expires after three weeks", Citation(ANSWERS))
    request = Request(case.request.sources, statements=(*case.request.statements, answer))
    (finding,) = examine(CheckContext(request, case.repo_context)).findings
    assert finding.id == "coherence-answer-conflict"
    assert answer not in finding.options[0].retracts


@pytest.mark.parametrize(("left_out", "fires"), [("PDF export", True), ("CSV export", False)])
def test_a_goal_that_is_out_of_scope(project, left_out, fires):
    text = f"{listed('Add PDF export.')}\n## Out of scope\n\n- {left_out}\n"
    assert ("coherence-ticket-conflict" in findings(project, text)) is fires


@pytest.mark.parametrize(
    "texts",
    [
        ["Today loans expire after 14 days. Loans should expire after 21 days."],
        ["# Loans\n\n## Actual behaviour\nLoans expire after 14 days.\n\n## Expected\nLoans expire after 21 days.\n"],
        ["# Loans\n\n```\nLoans expire after 14 days.\n```\n\nLoans should expire after 21 days.\n"],
        ["# Loans\n\n## Books\n- Loans must expire after 21 days.\n\n## Films\n- Loans must expire after 7 days.\n"],
        [listed("Books:\n  - Loans expire after 21 days.", "Films:\n  - Loans expire after 7 days.")],
        [listed("The timeout is 5 s.", title="Search"), listed("The timeout is 60 s.", title="Import")],
        [listed("Loans last 7 days.", title="Free plan"), listed("Loans last 30 days.", title="Paid plan")],
        [""],
    ],
)
def test_the_present_and_other_settings_are_no_clash(project, texts):
    assert not findings(project, *texts)


@pytest.mark.parametrize(
    ("slug", "severity", "faulty", "sound"),
    [
        (
            "overlap",
            Severity.MINOR,
            [listed("Export overdue loans as CSV."), listed("Overdue loans must be exported as CSV.", title="Reports")],
            [listed("Export overdue loans as CSV."), listed("Import overdue loans from CSV.", title="Reports")],
        ),
        (
            "double-ownership",
            Severity.MAJOR,
            [listed("The catalogue is the source of truth for due dates.", "Due dates are owned by the desk app.")],
            [
                listed(
                    "The catalogue is the source of truth for due dates.",
                    "Due dates are owned by the catalogue service.",
                )
            ],
        ),
        (
            "missing-step",
            Severity.MAJOR,
            ["# Loans\n\n## Steps\n1. Add the table\n2. Add the command (depends on step 7)\n"],
            ["# Loans\n\n## Steps\n1. Add the table\n2. Add the command (depends on step 1)\n"],
        ),
        (
            "unreachable-state",
            Severity.MINOR,
            [listed("The states are open, late and lost.", "An open loan becomes late on its due date.")],
            [listed("The states are open, late and lost.", "An open loan becomes late, and lost after a year.")],
        ),
        (
            "dead-end-state",
            Severity.MINOR,
            [listed("A card is suspended after three late returns.")],
            [listed("A card is suspended after three late returns.", "Staff can reactivate a card.")],
        ),
        (
            "missing-trigger",
            Severity.MINOR,
            [listed("A reminder is sent to the borrower.")],
            [listed("A reminder is sent to the borrower when a loan is late.")],
        ),
        (
            "undefined-term",
            Severity.MINOR,
            [listed("Charge a fine after the grace period.")],
            [listed("Charge a fine after the grace period.", "The grace period is 3 days.")],
        ),
    ],
)
def test_overlap_ownership_and_gaps(project, slug, severity, faulty, sound):
    found = findings(project, *faulty)
    assert {name: finding.severity for name, finding in found.items()} == {f"coherence-{slug}": severity}
    assert len(found[f"coherence-{slug}"].question) <= 110
    assert not findings(project, *sound)


@pytest.mark.parametrize(
    ("sentences", "question"),
    [
        (["Guests can lend.", "Guests must not lend."], 'Which holds: "Guests can lend" or "Guests must not lend"?'),
        (
            [
                f"The list of overdue loans that the front desk prints each morning is sorted {age} first."
                for age in ("newest", "oldest")
            ],
            'Which holds for "The list of overdue loans": "newest first" or "oldest first"?',
        ),
        (
            ["Covers must be 2 MB.", "Covers must be 5 MB.", "Guests can lend.", "Guests must not lend."],
            '2 pairs of requirements clash, the first on "Covers must be 2 MB". Which side of each holds?',
        ),
    ],
)
def test_the_question_names_its_subject(project, sentences, question):
    assert findings(project, listed(*sentences))["coherence-ticket-conflict"].question == question


@pytest.mark.parametrize(
    "texts",
    [
        ["Guests can renew loans.", "Guests cannot renew loans."],
        ["# A\nGuests can renew loans.", "# B\nGuests can't renew loans."],
        ["Add renewals to src/shelf/cli.py. Guests can renew loans. Guests cannot renew loans."],
        ["Guests cannot renew loans. Guests can renew loans."],
        ["In src/shelf/api.py, retry failed requests 3 times. Retry failed requests 5 times."],
        ["# T-1\nAdd fines, which depends on T-2.", "# T-2\nAdd fees (depends on T-1)."],
        ["Remove the `shelves` command, nobody uses it.", "Add a --json flag to the shelves command."],
        ["Update src/shelf/api.py to retry failed requests 3 times. Retry failed requests 5 times."],
        ["Cards are locked after 5 failed logins.", "Cards are locked after 3 failed logins."],
        ["In src/shelf/config.py, the cover limit must be 10 MB. The cover limit must be 20 MB."],
        ["# T-1 Fines\n\nAdd fines. Depends on T-2.", "# T-2 Fees\n\nAdd fees.\n\nBlocked by: T-1"],
        ["# T-1 Fines\n\nDepends on T-2.", "# T-2 Fees\n\nDepends on T-3.", "# T-3 Dues\n\nRequires T-9 and T-1."],
        ["# T-1 Fines\n\nBlocks T-2.", "# T-2 Fees\n\nBlocks T-1."],
        ["Remove the `shelves` command", "Add a --json flag to the `shelves` command"],
        ["The loan history page should show fines.", "Drop the loan history page."],
    ],
)
def test_prose_and_tickets_that_clash(project, texts):
    finding = findings(project, *texts)["coherence-ticket-conflict"]
    assert len(finding.question) <= 110
    case = project.case(*texts)
    for way in finding.options[:2]:
        left = tuple(each for each in case.request.statements if each not in way.retracts)
        assert not examine(CheckContext(Request(case.request.sources, statements=left), case.repo_context)).findings


@pytest.mark.parametrize(
    "texts",
    [
        ["Guests cannot renew loans. They should be able to.", "Guests can renew loans."],
        ["Bug: guests cannot renew loans.", "Guests can renew loans."],
        ["# Renewals\nFix renewals. Guests cannot renew loans.", "Guests can renew loans."],
        ["# Renewals\nGuests can renew loans. Now guests cannot renew loans."],
        ["The import failed for guests 3 times.", "The import failed for guests 5 times."],
        ["Currently guests cannot renew loans.", "Guests can renew loans."],
        ["Guests should be able to renew loans. Guests cannot renew loans."],
        ["Guests cannot renew loans.", "Let guests renew loans."],
        ["# Guests cannot renew loans\n\nGuests can renew loans."],
        ["# Renewals\n\nGuests cannot renew loans.\n\n## Expected\n\nGuests can renew loans."],
        ["# Renewals\n\nThe manual says guests can renew loans. Guests cannot renew loans."],
        ["Loans expire after 14 days. Make loans expire after 21 days in src/shelf/loans.py."],
        [
            "# Report\n\n| Slice | DONE |\n|---|---|\n| F0 | The report has three rows |\n| F1 | The report has one row |"
        ],
        ["# T-1 Fines\n\nDepends on T-2.", "# T-2 Fees\n\nBlocks T-1."],
        ["# T-1 Fines\n\nDepends on T-2.", "# T-2 Fees\n\nThis does not depend on T-1."],
        ["Remove the `shelves` command", "Add a deprecation warning to the `shelves` command"],
        ["Remove the --all flag from the `shelves` command", "Add a --json flag to the `shelves` command"],
        ["Remove the `shelves` table", "Add a --json flag to the `shelves` command"],
    ],
)
def test_complaints_slices_and_tickets_that_agree(project, texts):
    assert not findings(project, *texts)
