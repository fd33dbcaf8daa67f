"""Sufficiency, scope, verifiability and market practice."""

from dataclasses import replace

import pytest

from groundrules.flows.gate.checks import market, scope, sufficiency, verifiability
from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS, Effect, Severity, WrittenRule
from groundrules.model.request import Kind, Statement
from groundrules.system.resources import packaged
from support import LIBRARY, TICKET

TEMPLATE = """# Bug report
## Description
<!-- What went wrong? -->
## Steps to reproduce
1. Go to '...'
2. See error
```
# Paste your code here
```
## Expected behaviour
_No response_
"""
STEPS = """Lending is broken

## Steps to reproduce
1. Open a shelf
2. Click Lend on a borrowed book
"""
OUTPUT = "Wrong fine for `Loan`\n\n```python\n>>> Loan(days=3).fine()\n7\n```\n"
CRASH = "Bug in fines\n\n```\nTraceback (most recent call last):\n  File \"fines.py\", line 3\nKeyError: 'days'\n```\n"
EXPORT = "Add a command that exports a shelf as CSV."
PRACTICES = {
    "password-hashing": ("Let readers register with an address and a password.", "Use argon2."),
    "link-expiry": ("Send a password reset link by mail.", "It expires after an hour."),
    "webhook-signature": ("Accept webhooks from the bookshop.", "Check their HMAC."),
    "payment-idempotency": ("Let the desk take payments for fines.", "Nobody pays twice."),
    "upload-limit": ("Let readers upload a cover image.", "Refuse more than 5 MB."),
    "login-attempts": ("Add a login page for librarians.", "Allow five attempts."),
    "retry-backoff": ("Retry failed requests to the catalogue.", "Wait a minute each time."),
    "paging": ("Add an endpoint that lists loans.", "It gives 50 per page."),
    "cache-expiry": ("Cache catalogue lookups on disk.", "They expire at midnight."),
    "unsubscribe": ("Send readers a weekly digest.", "They can opt out."),
}


def findings(case):
    found = [each for check in (sufficiency, scope, verifiability, market) for each in check.examine(case).findings]
    for each in found:
        assert each.id.startswith(f"{each.lens}-")
        assert len(each.question) <= 115
        assert 2 <= len(each.options) <= 3
        assert all([each.evidence, each.why_it_blocks, each.default_if_unanswered])
    return found


def stops(project, text):
    return {each.id: each.severity for each in findings(project.case(text)) if each.stops}


def answered(case, kind, text):
    statements = (*case.request.statements, Statement(kind, text, Citation(ANSWERS)))
    return replace(case, request=replace(case.request, statements=statements))


@pytest.mark.parametrize("files", [{}, LIBRARY], ids=["empty", "library"])
def test_concrete_requests_pass(project, files):
    project.add(files)
    for text in [
        "Fix the typo in README.md",
        EXPORT,
        "Let readers export a shelf as CSV",
        "Rename `foo` to `bar`",
        "Bump requests to 2.32",
        "Update requests to 2.32",
        "Remove the importer",
        "Reduce the import of a shelf to under 200 ms",
        "Export crashes when the shelf is empty",
        "Search doesn't find books with accents in the title",
        "`find` should return the book, or raise KeyError if there is none",
        "Export should accept either a shelf name or an id",
        "Don't rewrite the app; add a flag that hides returned books",
        "Add `count_books`",
        "Add a test for `overdue_loans`",
        "`overdue_loans` should skip returned books",
        "The receipt shows the lender's address below the total.",
        "The loan lasts 7 days instead of 6",
        "Добавить в `export` полки колонку с автором",
        TICKET,
        STEPS,
        CRASH,
        f"{OUTPUT}\nIt should be 6.",
    ]:
        assert stops(project, text) == {}, text


@pytest.mark.parametrize(
    "text",
    [
        "",
        TEMPLATE,
        "As a [role], I want [feature] so that [benefit]",
        "https://example.invalid/tickets/7",
        "See screenshot\n\n![shot](shot.png)",
        "It's broken",
        "```\nx = 1\n```",
    ],
)
def test_no_goal_blocks(project, text):
    [finding] = findings(project.case(text))
    assert (finding.id, finding.severity, finding.asks_for) == ("sufficiency-no-goal", Severity.BLOCKER, Kind.GOAL)


@pytest.mark.parametrize(
    ("text", "gap"),
    [
        ("Improve search", "no-outcome"),
        ("Login is broken", "no-outcome"),
        ("Add caching", "no-outcome"),
        ("Refactor `store.py`", "no-outcome"),
        ("Add reminders to the shelf.", "no-outcome"),
        ("Add SMS reminders to the shelf.", "no-outcome"),
        ("Add reminders to `src/shelf/loans.py`.", "no-outcome"),
        ("# Reminders\n- Add reminders to the shelf\n\n## Acceptance criteria\n- None stated", "no-outcome"),
        ("Readers cannot see when a loan ends. Add reminders to the shelf.", "no-outcome"),
        ("Make `lend` secure.", "no-outcome"),
        ("Readers can report a problem", "no-outcome"),
        ("Error al exportar libros", "no-outcome"),
        ("添加导出功能", "no-outcome"),
        ("Make the header look like the attached mockup", "no-outcome"),
        ("The timeout should be 30 seconds", "no-location"),
        (
            "Lending doesn't feel right\n\nI lent a few books today. The list didn't update the way I had in mind.",
            "no-outcome",
        ),
        ("Lending a lent book should either queue the reader or show a warning.", "no-choice"),
        ("`lend` counts Sundays as loan days. Is that intentional?", "undecided"),
        ("Hey team, anyone up for lunch on Friday?", "no-outcome"),
        ("How do I export a shelf?", "only-a-question"),
    ],
)
def test_a_gap_is_named(project, text, gap):
    assert stops(project, text)[f"sufficiency-{gap}"] is Severity.MAJOR


@pytest.mark.parametrize(
    "text",
    [
        OUTPUT,
        "# Login fails\n\nLogin fails with a 500 error when the password has a quote. It should log the user in.",
        "Rate-limit the login endpoint to 5 attempts per minute.",
        "# Shelf export\n\nBook lists cannot leave the app. We need an export to CSV.",
    ],
)
def test_a_reproduction_or_a_stated_wish_is_an_outcome(project, text):
    assert stops(project, text) == {}


def test_background_is_not_quoted_as_a_bug(project):
    text = (
        "# Option to skip the receipt\n\n### Is your feature request related to a problem? Please describe.\n"
        "At our desk you cannot reach the printer.\n\n### Describe the solution you'd like\nOption to skip the receipt."
    )
    [finding] = findings(project.case(text))
    assert finding.question == 'What will show that "Option to skip the receipt" is done?'
    assert not any("printer" in quote.text for quote in finding.evidence)


def test_alternatives_become_options(project):
    [finding] = findings(project.case("Lending a lent book should either queue the reader or show a warning."))
    assert [way.key for way in finding.options] == ["first", "last", "state"]
    assert finding.options[1].adds[1].endswith("should either queue the reader or show a warning.")
    assert finding.options[0].effect is Effect.SETTLES


def test_doubt_beside_agreed_criteria_is_an_aside(project):
    assert stops(project, TICKET.replace("## Steps", "Not sure if this is a bug.\n\n## Steps")) == {}


def test_answers_fill_the_gaps(project):
    assert findings(answered(project.case(""), Kind.GOAL, EXPORT)) == []
    case = project.case("Improve search")
    assert findings(answered(case, Kind.CRITERION, "Searching for Bronte finds Brontë")) == []
    [finding] = findings(answered(case, Kind.CRITERION, "It works properly"))
    assert finding.lens == "verifiability"


def test_the_repository_shows_where(project):
    project.add(LIBRARY | {"src/shelf/timeout.py": "TIMEOUT_SECONDS = 10\n"})
    examined = sufficiency.examine(project.case("The timeout should be 30 seconds"))
    assert examined.findings == ()
    assert examined.remarks[0].evidence[0].citation.path == "src/shelf/timeout.py"


def test_the_repository_only_suggests_where(project):
    paths = ["src/shelf/catalogue.py", "src/shelf/mail.py"]
    project.add(LIBRARY | dict.fromkeys(paths, "TIMEOUT_SECONDS = 10\n"))
    [finding] = findings(project.case("The timeout should be 30 seconds"))
    assert [way.key for way in finding.options] == [*paths, "state"]


@pytest.mark.parametrize(
    "text", ["Make it better", "Fix all the bugs", "Support everything", "Handle all edge cases", "Rewrite the app"]
)
def test_unbounded_requests_block(project, text):
    assert stops(project, text) == {"scope-unbounded": Severity.BLOCKER}


@pytest.mark.parametrize(
    "text",
    [
        "Fix all the bugs in `loans.py`",
        "Fix all the bugs in the importer",
        "Handle all edge cases:\n- a shelf with no books\n- a title with a comma",
        "Make it better. Done when `list` prints the newest loan first.",
        "Let readers export a shelf as CSV. Handle all edge cases.",
        f"{EXPORT}\n\n## Out of scope\n- Rewrite the app",
    ],
)
def test_bounded_requests_do_not(project, text):
    assert scope.examine(project.case(text)).findings == ()


def test_an_unbounded_rider_can_be_dropped(project):
    [finding] = findings(project.case("Let readers export a shelf as CSV. Also fix all the bugs."))
    assert [each.text for each in finding.options[0].retracts] == ["Also fix all the bugs."]


def test_an_open_list_is_minor_and_only_among_requirements(project):
    [finding] = findings(project.case("Export a shelf as CSV, JSON, etc."))
    assert (finding.id, finding.severity) == ("scope-open-list", Severity.MINOR)
    assert findings(project.case(f"{EXPORT}\n\n## Background\nReaders have Excel, Numbers, etc.")) == []


@pytest.mark.parametrize(
    ("criterion", "found"),
    [
        ("Export works properly", ["works", "properly"]),
        ("`export` behaves As Expected", ["as expected"]),
        ("Errors are displayed correctly", ["correctly"]),
        ("Returns the results correctly", ["correctly"]),
        ("The page is fast and user-friendly", ["fast", "user-friendly"]),
        ("Given 3 books, when I export, then all is OK", ["ok"]),
        ("returns 200 OK", []),
        ("Search is fast: under 200 ms for 1,000 books", []),
        ("Export correctly writes 3 rows", []),
        ('The page says "It works"', []),
        ("`works` lists the networks", []),
        ("Der Export enthält fast alle Bücher", []),
    ],
)
def test_vague_words(criterion, found):
    assert vague_words(criterion) == found


def test_a_vague_criterion_stops_only_when_it_is_alone(project):
    ticket = f"{EXPORT}\n\n## Acceptance criteria\n- It works properly\n"
    assert stops(project, ticket) == {"verifiability-no-observable-criterion": Severity.MAJOR}
    for text in (f"{ticket}- Two books give 3 lines\n", f"{STEPS}\n## Expected behaviour\nIt should work.\n"):
        [finding] = findings(project.case(text))
        assert (finding.id, finding.severity) == ("verifiability-vague-criterion", Severity.MINOR)


@pytest.mark.parametrize("practice", [each["id"] for each in packaged("banks", "market.yaml")["practices"]])
def test_a_practice_is_raised_unless_the_request_speaks_to_it(project, practice):
    wish, settlement = PRACTICES[practice]
    [finding] = market.examine(project.case(wish)).findings
    assert (finding.id, finding.severity) == (f"market-{practice}", Severity.MINOR)
    assert market.examine(project.case(f"{wish} {settlement}")).findings == ()


def test_two_practices_at_most(project):
    assert len(market.examine(project.case(" ".join(wish for wish, _ in PRACTICES.values()))).findings) == 2


def test_the_repository_outranks_the_market(project):
    wish = PRACTICES["upload-limit"][0]
    case, rule = project.case(wish), (WrittenRule("Uploads stop at 2 MB.", Citation("AGENTS.md", 3)),)
    for repo_context in (replace(case.repo_context, decisions=rule), replace(case.repo_context, conventions=rule)):
        assert market.examine(replace(case, repo_context=repo_context)).findings == ()
    project.add({"settings.py": "MAX_CONTENT_LENGTH = 2_000_000\n"})
    assert market.examine(project.case(wish)).findings == ()


@pytest.mark.parametrize(
    ("text", "is_endless"),
    [
        ("Handle all edge cases in src/shelf/v2/loans.py.", True),
        ("Support every possible file format in `load_books`.", True),
        ("Handle all edge cases. The code is in src/shelf/loans.py.", True),
        ("Handle all cases of `Status` in src/shelf/loans.py.", False),
        ("Handle all edge cases in `load_books` by skipping the row.", False),
    ],
)
def test_a_place_does_not_bound_all_cases(project, text, is_endless):
    assert ("scope-unbounded" in stops(project, text)) is is_endless


@pytest.mark.parametrize(
    ("text", "is_outcome"),
    [
        (
            "feat: SHELF_QUIET config. When True the list gets a footer. When False the list does not get a footer.",
            True,
        ),
        ("Backoff support\n\nWhen the catalogue answers 503, wait a second and try once more.", True),
        ("## Details\n- Years are read with int; if parsing fails, keep the string", True),
        ("Backoff support\n\nWhen the catalogue is busy, it is slow.", False),
        ("Backoff support\n\nWhen it happens, make it better.", False),
    ],
)
def test_a_condition_with_a_result_states_an_outcome(project, text, is_outcome):
    assert ("sufficiency-no-outcome" not in stops(project, text)) is is_outcome
