import json
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundrules.model.request import Kind, Source
from groundrules.request.parser import parse
from groundrules.request.sources import MAX_BYTES, source
from groundrules.system.errors import FileError


def read(text, name="brief"):
    return parse([Source(name, dedent(text).lstrip("\n"))])


def texts(request, *kinds):
    return [statement.text for statement in request.all(*kinds)]


def outline(request):
    return [(statement.citation.line, statement.kind.value, statement.text) for statement in request.statements]


def parts(request):
    return [(part.title, part.after) for part in request.parts]


def of_part(request, number):
    return [(each.kind.value, each.text) for each in request.statements if each.part == f"part-{number}"]


def test_a_one_line_brief():
    request = read(
        "Add `shelf export` that prints CSV, then document it in the README. No new dependencies. Done when three books give three rows."
    )
    assert request.title == "Add `shelf export` that prints CSV, then document it in the README"
    assert request.change == "feature"
    assert [each.is_title for each in request.all(Kind.GOAL)] == [True]
    assert parts(request) == [("Add `shelf export` that prints CSV", ()), ("Document it in the README", ("part-1",))]
    assert of_part(request, 2) == [("step", "Document it in the README.")]
    assert texts(request, Kind.CONSTRAINT) == ["No new dependencies."]
    assert texts(request, Kind.CRITERION) == ["three books give three rows."]


def test_riders_are_statements_of_their_own():
    request = read("paginate the list, no new deps, don't touch the schema; done when page 2 starts at row 51")
    assert request.title == "paginate the list"
    assert [each.kind.value for each in request.statements] == ["goal", "constraint", "non_goal", "criterion"]


@pytest.mark.parametrize(
    ("sentence", "kinds"),
    [
        ("Today it writes JSON only.", ["problem"]),
        ("It should write CSV too.", ["goal"]),
        ("Today it writes JSON, but it should write CSV.", ["goal", "problem"]),
        ("I expected `0` as the exit code.", ["goal", "criterion"]),
        ("It must stay compatible with Python 3.9.", ["constraint"]),
        ("It should finish in under 2 seconds.", ["goal", "constraint"]),
        ("XML is out of scope.", ["non_goal"]),
        ("Add a flag without touching the schema.", ["goal", "non_goal"]),
        ("Add XML in a later release.", ["non_goal"]),
        ("Add a note that there is no need to restart.", ["goal"]),
        ("Print a warning when there is no config.", ["goal"]),
        ("Show the loans that are due today.", ["goal"]),
        ("The command should no longer print the banner.", ["goal"]),
        ("Add a CSV export because there is no way to share a list.", ["goal", "problem"]),
        ("It should write a header and currently does not.", ["goal", "problem"]),
        ("Should the header be optional?", ["question"]),
        ("We decided to use the csv module.", ["decision"]),
        ("Given no books, when I export, then only the header is printed.", ["criterion"]),
        ("As a reader, I want a file so that I can share it.", ["goal"]),
        ("The system shall log each export.", ["goal"]),
        ("Export button doesn't react.", ["problem"]),
        ("The old tests must still pass.", ["criterion"]),
        ("Use the csv module.", ["decision"]),
        ("Our readers live in Lisbon.", ["context"]),
    ],
)
def test_wording_gives_the_kind(sentence, kinds):
    request = read(f"# Add export\n\n{sentence}")
    assert [each.kind.value for each in request.statements[1:]] == kinds


@pytest.mark.parametrize(
    ("text", "title", "kind"),
    [
        ("dark mode for the settings page", "dark mode for the settings page", "goal"),
        ("Hi team, can you add a retry? Thanks!", "can you add a retry?", "goal"),
        ("[Bug]: Blank cover\nIt is white.", "Blank cover", "problem"),
        ("Import error on Windows\nIt stops.", "Import error on Windows", "problem"),
        ("The list sorts by id\nSeen on 2.1.", "The list sorts by id", "problem"),
        ("# Feature Specification: Loans\n\nReaders must be able to borrow.", "Loans", "context"),
        ("用户登录", "用户登录", "goal"),
        ("Экспорт отчёта", "Экспорт отчёта", "goal"),
        ("🚀", "🚀", "goal"),
    ],
)
def test_titles(text, title, kind):
    request = read(text)
    assert request.title == title
    assert [each.kind.value for each in request.statements if each.is_title] == [kind]


def test_a_condition_in_front_is_not_the_title():
    request = read("No new dependencies. Add CSV export.")
    assert (request.title, texts(request, Kind.CONSTRAINT)) == ("Add CSV export", ["No new dependencies."])


def test_a_long_first_sentence_is_cut_at_a_clause():
    request = read(
        "Add a weekly digest of overdue books to the mailer, so that librarians no longer have to go through the shelves by hand."
    )
    assert request.title == "Add a weekly digest of overdue books to the mailer"


@pytest.mark.parametrize(
    "sentence",
    [
        "Rename __init__ and _private_ so that a*b*c, *args and **kwargs take <name> | x.",
        "Match *.py and src/**/*.ts, e.g. Makefile.am in v1.2.3 vs. ./old/a.Txt.",
        "Print `Done. Bye **now** <!-- x -->` for rows[0](1).",
    ],
)
def test_text_is_kept_as_typed(sentence):
    assert texts(read(sentence), *Kind) == [sentence]


def test_markup_goes():
    request = read("Add **bold** *new* [links](https://example.com/a_(b)) to <code>list</code>.")
    assert texts(request, *Kind) == ["Add bold new [links](https://example.com/a_(b)) to `list`."]
    assert request.title == "Add bold new links to `list`"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("用户登录\n1、添加页面\n2、保存会话", [("添加页面", ()), ("保存会话", ("part-1",))]),
        ("Экспорт\n- добавить команду\n- написать тесты", [("добавить команду", None), ("написать тесты", None)]),
        ("先添加页面，然后写测试。", [("添加页面", ()), ("写测试", ("part-1",))]),
        ("Search is slow. First add an index. Then cache it.", [("Add an index", ()), ("Cache it", ("part-1",))]),
        ("Add loans: 1) add a table 2) add a page", [("Add a table", ()), ("Add a page", ("part-1",))]),
        ("Install ruff, then remove flake8.", [("Install ruff", ()), ("Remove flake8", ("part-1",))]),
        ("Add a flag. Update the docs.", []),
        ("Saving crashes. Open a book, then click Save.", []),
        ("Add loans\n\nGoals:\n- Add a table\n- Add a page", []),
    ],
)
def test_parts_come_only_from_a_division(text, expected):
    assert parts(read(text)) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapped_text_with_labels(newline):
    text = dedent("""\
        Shelf export
        ============

        Readers ask for their books in a form that other programs can read.  Today
        the only way is to copy the database.
        Goals:
        • CSV output
        Non-goals:
        - import
        Constraints: it has to run on
        Python 3.9.

        **Steps**
        1. Add the writer
           - quote commas
           - Done when a comma survives.
        2. Add the command
        3. Write the docs in parallel
        4. Announce it
        5. Tag it (depends on step 2)

        Acceptance criteria
        ~~~~~~~~~~~~~~~~~~~
        Given an empty shelf
        When I export
        Then only the header is printed
        """)
    request = parse([Source("notes.txt", text.replace("\n", newline))])
    assert outline(request)[:6] == [
        (1, "context", "Shelf export"),
        (4, "context", "Readers ask for their books in a form that other programs can read."),
        (4, "problem", "Today the only way is to copy the database."),
        (7, "goal", "CSV output"),
        (9, "non_goal", "import"),
        (10, "constraint", "it has to run on Python 3.9."),
    ]
    assert outline(request)[-1] == (
        24,
        "criterion",
        "Given an empty shelf When I export Then only the header is printed",
    )
    assert of_part(request, 1) == [
        ("step", "Add the writer"),
        ("step", "quote commas"),
        ("criterion", "a comma survives."),
    ]
    assert [part.after for part in request.parts] == [(), ("part-1",), ("part-1",), ("part-2", "part-3"), ("part-2",)]


def test_an_issue_form_loses_only_its_boilerplate():
    request = read("""
        Export hangs on an empty shelf
        <!-- Fill in
        every section. -->
        ### Is there an existing issue for this?
        - [x] I have searched the existing issues
        ### Describe the bug
        A clear and concise description of what the bug is.

        Hello! Nothing is printed. Thanks in advance!
        ### Steps to reproduce
        1. Create a shelf
        2. Add no books
        ### Expected behavior
        It should print:
        ```
        title,author
        ```
        ### Shelf version
        2.1, which should be the latest
        ### Anything else?
        _No response_
        """)
    assert outline(request) == [
        (1, "problem", "Export hangs on an empty shelf"),
        (9, "problem", "Nothing is printed."),
        (11, "reproduction", "Create a shelf"),
        (12, "reproduction", "Add no books"),
        (14, "goal", "It should print: `title,author`"),
        (14, "criterion", "It should print: `title,author`"),
        (19, "context", "2.1, which should be the latest"),
    ]
    assert (request.parts, request.change) == ((), "fix")
    assert [(each.text, each.citation.line, each.kind) for each in request.samples] == [
        ("title,author", 16, "criterion")
    ]


def test_unfenced_code_and_tracebacks_are_samples():
    request = read("""
        Sorting fails without an author
        I ran this on a fresh shelf:
        from shelf import Book
        # no author
        books = [Book("a"), Book("b")]
        sorted(books)
        It stops with the error below.
        Traceback (most recent call last):
          File "shelf/book.py", line 9, in __lt__
            return self.author < other.author
        TypeError: unorderable types
        Books without an author should come last.
        1. Open the shelf
        2. Click Sort
        """)
    assert [(each.citation.line, each.text.count("\n") + 1, each.kind.value) for each in request.samples] == [
        (3, 4, "reproduction"),
        (8, 4, "problem"),
    ]
    assert texts(request, Kind.GOAL) == ["Books without an author should come last."]
    assert texts(request, Kind.REPRODUCTION) == ["Open the shelf", "Click Sort"]
    assert request.parts == ()


def test_jira_wiki_text():
    request = read("""
        h1. Export fails with {{KeyError}}
        h2. Steps to reproduce
        # Open the shelf
        {code:python}
        export(*books)
        {code}
        h2. Acceptance criteria
        * No error
        ** see [the guide|https://example.com]
        """)
    assert outline(request) == [
        (1, "problem", "Export fails with `KeyError`"),
        (3, "reproduction", "Open the shelf"),
        (8, "criterion", "No error"),
        (9, "criterion", "see the guide"),
    ]
    assert [(each.text, each.language) for each in request.samples] == [("export(*books)", "python")]


def test_an_issue_in_json_is_cited_by_its_unwrapped_text():
    issue = {
        "title": "Covers",
        "body": "Steps to reproduce:\r\n1. Open a book",
        "labels": [{"name": "bug"}],
        "comments": [{"body": "+1"}, {"body": "We decided to cache them."}],
    }
    request = read(json.dumps(issue), "issue.json")
    assert (request.title, request.change) == ("Covers", "fix")
    assert texts(request, Kind.REPRODUCTION, Kind.DECISION) == ["Open a book", "We decided to cache them."]
    lines = request.sources[0].text.split("\n")
    assert all(each.text in lines[each.citation.line - 1] for each in request.statements)


def test_each_issue_of_a_list_is_a_part():
    request = read(json.dumps([{"number": 4, "title": "Add loans"}, {"number": 9, "title": "Add fines"}]), "all.json")
    assert [each.name for each in request.sources] == ["all.json#4", "all.json#9"]
    assert parts(request) == [("Add loans", None), ("Add fines", None)]
    assert of_part(request, 2) == [("goal", "Add fines")]


SPEC = """\
# Feature Specification: Loans
**Status**: Draft
### User Story 1 - Borrow a book (Priority: P1)
**Why this priority**: Nothing should come before it.

**Acceptance Scenarios**:
1. **Given** a free book, **When** I borrow it,
   **Then** it is mine.
### User Story 2 - Return a book (Priority: P2)
**Independent Test**: A returned book is free.
## Requirements *(mandatory)*
- **FR-001**: System MUST keep loans for [NEEDS CLARIFICATION: how long?]
## Success Criteria
- **SC-001**: A loan takes two keys.
"""
TASKS = """\
# Tasks: Loans
## Format: `[ID] [P?] Description`
- **[P]**: Can run in parallel
## Phase 1: Setup
- [x] T001 Create the table
## Phase 2: User Story 1 - Borrow a book (Priority: P1) 🎯 MVP
### Implementation for User Story 1
- [ ] T002 [P] [US1] Add `borrow` (depends on T001)
## Phase 3: User Story 2 - Return a book (Priority: P2)
- [ ] T003 [US2] Add `return`
## Phase 4: Polish
- [ ] T004 Write the guide
## Dependencies & Execution Order
- **Setup (Phase 1)**: No dependencies
- **User Stories (Phases 2-3)**: All depend on Setup - BLOCKS Polish
- **Polish (Phase 4)**: Depends on all user stories
"""


def test_a_spec_alone_is_divided_by_story():
    request = read(SPEC, "spec.md")
    assert parts(request) == [("Borrow a book", None), ("Return a book", None)]
    assert [(each.kind.value, each.text) for each in request.statements if each.label == "FR-001"] == [
        ("goal", "System MUST keep loans for"),
        ("question", "how long?"),
    ]
    assert "Why this priority: Nothing should come before it." in texts(request, Kind.CONTEXT)


@pytest.mark.parametrize("step", [1, -1])
def test_a_spec_and_its_tasks_give_one_set_of_parts(step):
    request = parse([Source("loans/spec.md", SPEC), Source("loans/tasks.md", TASKS)][::step])
    assert request.title == "Loans"
    assert parts(request) == [
        ("Setup", ()),
        ("Borrow a book", ("part-1",)),
        ("Return a book", ("part-1",)),
        ("Polish", ("part-2", "part-3")),
    ]
    assert ("criterion", "Given a free book, When I borrow it, Then it is mine.") in of_part(request, 2)
    assert ("criterion", "A returned book is free.") in of_part(request, 3)
    assert [(each.label, each.part, each.is_done) for each in request.all(Kind.STEP)] == [
        ("T001", "part-1", True),
        ("T002", "part-2", False),
        ("T003", "part-3", False),
        ("T004", "part-4", False),
    ]


def test_an_openspec_change():
    files = {
        "design.md": "## Decisions\n- Fines are kept in cents.\n## Migration Plan\n1. Add a column\n2. Fill it\n",
        "proposal.md": "## Why\nBooks come back late.\n## What Changes\n- A fine for each day\n",
        "tasks.md": "## 1. Model\n- [ ] 1.1 Add `Fine`\n## 2. Verification\n- [ ] 2.1 Run it\n## 3. Later (not in this change)\n- [ ] 3.1 Mail\n",
        "specs/loans/spec.md": "## ADDED Requirements\n### Requirement: Fines\nThe shelf SHALL charge by the day.\n#### Scenario: Late\n- **WHEN** a book is late\n- **THEN** it shows:\n  - the fine\n- **AND** the date\n",
    }
    request = parse([Source(f"changes/2025-01-31-add-fines/{name}", text) for name, text in files.items()])
    assert request.title == "add fines"
    assert parts(request) == [("Model", ()), ("Verification", ("part-1",))]
    assert texts(request, Kind.GOAL) == ["A fine for each day", "The shelf SHALL charge by the day."]
    assert texts(request, Kind.CRITERION) == ["WHEN a book is late THEN it shows: the fine AND the date"]
    assert texts(request, Kind.PROBLEM, Kind.DECISION, Kind.NON_GOAL) == [
        "Fines are kept in cents.",
        "Books come back late.",
        "Mail",
    ]


def test_behaviours_belong_to_the_slice_that_covers_them():
    request = read("""
        ---
        change_class: refactor
        ---
        # SPEC: Export
        ### §4.2 Behaviours
        | B-ID | Given | When | Then |
        |---|---|---|---|
        | B-1 | two books | I export | `a|b` is printed |
        ### §4.3 Forbidden outcomes
        - AB-1: The shelf changes.
        ### §4.5 Slices
        | Slice | Scope | Covers | DONE |
        |---|---|---|---|
        | F0 | The writer | B-1 | Two rows appear |
        | F1 | The guide | | It has an example |
        """)
    assert (request.title, request.change) == ("Export", "change")
    assert parts(request) == [("The writer", ()), ("The guide", ("part-1",))]
    assert of_part(request, 1) == [
        ("criterion", "Given two books, When I export, Then `a|b` is printed"),
        ("step", "The writer — Covers: B-1"),
        ("criterion", "Two rows appear"),
    ]
    assert [(each.label, each.text) for each in request.all(Kind.CONSTRAINT)] == [("AB-1", "The shelf changes.")]


def test_personas_risks_and_code_in_a_prd_are_not_requirements():
    request = read("""
        <context>
        # Overview
        Shelf tracks books.
        # User Personas
        - Ann wants to read more.
        </context>
        # Core Features
        ## Version history
        - Each edit is kept
        ```sh
        # it should be fast
        ```
        # Risks and Mitigations
        - We must watch the disk.
        # Roadmap
        ## Phase 1: Storage
        - A table
        ## Phase 2: Sync
        ```gherkin
        Given two devices
        Then both show the book
        ```
        """)
    assert request.title == "Shelf tracks books"
    assert texts(request, Kind.GOAL) == ["Each edit is kept"]
    assert parts(request) == [("Storage", ()), ("Sync", ("part-1",))]
    assert of_part(request, 2) == [("criterion", "Given two devices Then both show the book")]


def test_a_source_is_decoded():
    assert source("Экспорт".encode("utf-16"), "a.txt") == Source("a.txt", "Экспорт")
    assert parse([source(b"", "a.txt")]).statements == ()


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\3\4\0\0", "a binary file"), (b"caf\xe9 noir", "not UTF-8"), (b"a" * (MAX_BYTES + 1), "larger than 4 MB")],
    ids=["binary", "latin-1", "large"],
)
def test_a_bad_source_is_named(data, cause):
    with pytest.raises(FileError, match=rf"^ticket\.txt(:1)?: {cause}"):
        source(data, "ticket.txt")


FRAGMENTS = [
    *(
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        " ",
        "    ",
        "\t",
        "# ",
        "## ",
        "- ",
        "1. ",
        "- [ ] ",
        "> ",
        "```",
        "`",
        "**",
        "|",
        "---",
    ),
    *(
        "|a|b|\n|-|-|\n",
        "<!--",
        "-->",
        "<context>",
        "</context>",
        "{code}",
        "h2. ",
        "Goals:",
        "Steps:",
        "Phase 1: ",
        "F0",
    ),
    *(
        "User Story 2 - ",
        "T001 ",
        "[P] ",
        "Add a flag",
        ", then ",
        "Then ",
        "When ",
        "done when ",
        "depends on step 1",
        ". ",
    ),
    *("x = 1", "[NEEDS CLARIFICATION: ]", "用户", '{"title": "', '"}', "\0", "\u2028", "Tasks: "),
]


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40).map("".join), max_size=2))
def test_any_text_gives_a_consistent_request(inputs):
    request = parse([Source(name, text) for name, text in zip(["spec.md", "tasks.md"], inputs, strict=False)])
    lengths = {each.name: each.text.count("\n") + 1 for each in request.sources}
    ids = [part.id for part in request.parts]
    assert len(set(ids)) == len(ids)
    for each in (*request.statements, *request.samples, *request.parts):
        assert 1 <= each.citation.line <= lengths[each.citation.path]
    for statement in request.statements:
        assert statement.text.strip()
        assert "\n" not in statement.text
        assert statement.part in ("", *ids)
    for part in request.parts:
        assert part.title
        assert set(part.after or ()) <= set(ids) - {part.id}
