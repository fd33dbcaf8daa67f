import dataclasses

import pytest

from groundrules.flows.start.extraction import breadth, stack, suggestions
from groundrules.flows.start.extraction.project import extract
from groundrules.model.evidence import Citation
from groundrules.model.kickoff import Milestone, Project, Requirement
from groundrules.model.request import Source
from groundrules.request.parser import parse
from groundrules.text.sentences import split_sentences
from groundrules.text.words import first_sentences, headline

PRD = """\
# Product Requirements Document: Shelf

## Overview
This document describes the first release.

Shelf keeps track of the books that a club lends.

## Problem
Books go missing. Nobody remembers who has them.

## Personas
- **Librarian:** must find any book in a minute
- **Member:** borrows now and then

## Business goals
- The club shall double its members

## Features
### Catalogue
- **What it does:** Lists every book.
- **Why it matters:** Nobody knows what there is.
- **How it works:** A scan of the ISBN fills the record.

### Feature 2: Reminders
**Priority:** P1
- Sent three days ahead
- Never sent twice

```python
remind(all_members)
```

### Non-functional requirements
- NFR-1: A search answers in 200 ms

## Tech stack
- Backend: Python 3.12 with FastAPI
- Charts: Plotwise
- No Docker

## Roadmap
### Phase 1: Books (weeks 1-2)
Goal: The club sees what it owns.
- Catalogue
- Import the old spreadsheet

### Phase 2: Loans
- Basic reminders

**Exit criteria:**
- A late member gets one mail

### Phase 3: Future ideas
- Reading groups

## Go-to-market
### Phase 1: Posters
- Print posters

## Risks
- Mail may land in spam
  - Mitigation: use a known sender

## Appendix
- The system shall be ignored here
"""


def read(text: str) -> Project:
    return extract(parse([Source("prd.md", text)]))


def wanted(text: str) -> list[str]:
    return [each.text for each in read(text).requirements]


def test_a_pitch_fills_what_it_says_and_nothing_else() -> None:
    project = read(
        "Shelf is a CLI for people who lend books, so they never lose one. Unlike a spreadsheet it reminds borrowers. "
        "Users can add books, lend them and export CSV. Python and SQLite, no web UI."
    )
    assert dataclasses.replace(project, citations={}) == Project(
        name="Shelf",
        description="Shelf is a CLI for people who lend books, so they never lose one.",
        users="people who lend books",
        differentiators="Unlike a spreadsheet it reminds borrowers.",
        requirements=tuple(
            Requirement(text, Citation("prd.md", 1))
            for text in (
                "Shelf is a CLI for people who lend books, so they never lose one.",
                "Unlike a spreadsheet it reminds borrowers.",
                *(f"Users can {action}" for action in ("add books", "lend them", "export CSV")),
            )
        ),
        out_of_scope=("Web UI",),
        stack=("Python", "SQLite"),
    )


@pytest.mark.parametrize(
    ("pitch", "field", "value"),
    [
        ("A habit tracker called Streaky.", "name", "Streaky"),
        ("It is a habit tracker.", "name", ""),
        ("A wiki. Hosted on Fly.io by March.", "deploy_target", "Fly.io"),
        ("A wiki. Hosted on Fly.io by March.", "timeline", "by March"),
        ("A wiki. It must work offline.", "constraints", ("It must work offline.",)),
        ("A wiki. Go and Postgres, with TDD.", "key_decisions", ("TDD",)),
        ("A wiki.\nOut of scope: sync, sharing", "out_of_scope", ("Sync", "Sharing")),
        ("A launch campaign on Instagram and TikTok.", "platforms", ("Instagram", "TikTok")),
        ("A redesign of the checkout for mobile and desktop.", "devices", ("mobile", "desktop")),
        ("Research into churn, ending in a written report.", "deliverable", "a written report"),
        ("A campaign tracker for mobile.", "kind", "software"),
        ("Regular exercise helps people sleep.", "name", ""),
        ("A map for owners who want to know how far they go.", "users", "owners who want to know how far they go"),
        ("A map for parents who walk to school.", "users", "parents who walk to school"),
        ("A tool for people who lend books to track loans.", "users", "people who lend books"),
        ("A tool for nurses in small clinics that plans shifts.", "users", "nurses in small clinics"),
        ("A timer. Spreadsheets lose billable hours.", "problem", "Spreadsheets lose billable hours."),
        ("A shelf. Lent books often go missing.", "problem", "Lent books often go missing."),
        ("A scanner. You never lose a receipt.", "problem", ""),
        ("A map for students in the U.K. who walk.", "users", "students in the U.K. who walk"),
        ("A map for carriers in the U.S.", "users", "carriers in the U.S."),
        ("A wiki. Hosted on U.S. servers.", "deploy_target", "U.S. servers"),
        ("A wiki. We have a server, so that is where it runs.", "value", ""),
        ("A planner.\n# 1 priority is offline use.\nBuilt with React.", "stack", ("React",)),
        ("A planner.\n# It must work offline\nNo ads.", "constraints", ("It must work offline",)),
        ("A planner.\n# Notes\nNo ads.", "out_of_scope", ("Ads",)),
        ("# Mealy\nA planner. No ads.", "out_of_scope", ("Ads",)),
        ("# Mealy\nA planner.\n# Tech\nBuilt with React and Firebase.", "stack", ("React", "Firebase")),
        ("A planner.\n## Must have\n- Plan a week\n\nBuilt with Flutter.", "stack", ("Flutter",)),
        ("# Shed\n## How we'll build it\nSvelteKit and SQLite, hosted on Fly.io.", "deploy_target", "Fly.io"),
    ],
)
def test_a_field_of_a_pitch(pitch: str, field: str, value: object) -> None:
    assert getattr(read(pitch), field) == value


@pytest.mark.parametrize(
    "text",
    [
        "Members can add, edit and delete notes, and share them.",
        "Shed lets them lend tools to each other, so that nobody buys a second drill.",
        "It sends a reminder and shows who is coming.",
        "Users can import from MySQL.",
    ],
)
def test_a_sentence_of_a_pitch_stays_whole(text: str) -> None:
    assert wanted(f"A notebook. {text} It must use Python.") == ["A notebook.", text]


def test_a_prd_gives_its_fields_with_their_lines() -> None:
    project = read(PRD)
    assert (project.name, project.description) == ("Shelf", "Shelf keeps track of the books that a club lends.")
    assert (project.users, project.problem) == ("Librarian; Member", "Books go missing. Nobody remembers who has them.")
    assert project.risks == ("Mail may land in spam",)
    assert project.constraints == ("A search answers in 200 ms",)
    assert project.out_of_scope == ("Reading groups",)
    assert project.stack == ("Python 3.12", "FastAPI", "Plotwise")
    assert [project.citations[name].line for name in ("name", "description", "users")] == [1, 6, 12]


def test_a_feature_that_a_phase_names_again_is_one_requirement() -> None:
    project = read(PRD)
    assert [(each.text, each.criteria, each.milestone) for each in project.requirements] == [
        ("Catalogue: Lists every book.", ("A scan of the ISBN fills the record.",), "Books"),
        ("Reminders", ("Sent three days ahead", "Never sent twice"), "Loans"),
        ("Import the old spreadsheet", (), "Books"),
    ]
    assert project.milestones == (
        Milestone("Books", "The club sees what it owns."),
        Milestone("Loans", "", ("A late member gets one mail",)),
    )


def test_a_table_gives_its_rows_but_for_those_that_are_not_wanted() -> None:
    project = read(
        "# PRD\n\n## Requirements\n\n| ID | Requirement | Priority | Phase |\n|--|--|--|--|\n"
        "| FR-1 | Lend a book | Must | 2 |\n| LIB-2 | Pipe `a|b` | Should | 1 |\n| FR-3 | Sell books | Won't have | |\n"
    )
    assert [(each.text, each.milestone) for each in project.requirements] == [
        ("Lend a book", "Phase 2"),
        ("Pipe `a|b`", "Phase 1"),
    ]
    assert [each.name for each in project.milestones] == ["Phase 1", "Phase 2"]
    assert (project.name, project.out_of_scope) == ("", ("Sell books",))


def test_plain_text_in_wrappers() -> None:
    project = read(
        "<PRD>\n\nPROJECT OVERVIEW\nLamp dims the screen.\n\nCORE FEATURES\n\n1. TRAY ICON\n- Shows the level\n\n"
        "2. OVERVIEW TAB\n- Has a graph\n\nTECHNICAL REQUIREMENTS\n- Under 50 MB\n</PRD>\n"
    )
    assert [(each.text, each.criteria) for each in project.requirements] == [
        ("TRAY ICON", ("Shows the level",)),
        ("OVERVIEW TAB", ("Has a graph",)),
    ]
    assert (project.description, project.constraints) == ("Lamp dims the screen.", ("Under 50 MB",))


@pytest.mark.parametrize(
    "parts",
    [
        ["Remind them, e.g. at 9 a.m. the day before.", "Log it."],
        ["Sell in the U.S. and the U.K.", "The rest can wait."],
        ["Ship to the U.S. Midwest by 6 p.m.", "Carriers can collect."],
        ["Show totals incl. VAT and excl. VAT.", "Round them."],
        ["Tell the admin. office about J. R. Smith for max. 2 days.", "Write it in C.", "Test it."],
        ["Never use yarn.", "pnpm is the package manager.", "main.py starts it."],
        ["i run a bakery.", "open at 5 a.m. on weekdays.", "no delivery."],
    ],
)
def test_an_abbreviation_ends_no_sentence(parts: list[str]) -> None:
    text = " ".join(parts)
    assert split_sentences(text) == parts
    assert first_sentences(text, len(parts[0].split())) == parts[0]


def test_a_headline_is_not_cut_at_an_abbreviation() -> None:
    assert headline("Show all of the totals incl. VAT on every invoice", 40) == "Show all of the totals incl. VAT on…"


@pytest.mark.parametrize("shape", ["{} ", "{}. ", "- {} ", "**{}** "])
def test_clause_numbers_are_left_behind(shape: str) -> None:
    one, two, three = (shape.format(f"2.1.{number}") for number in (1, 2, 3))
    project = read(
        f"Clinic PRD\n\n2. Requirements\n2.1 Booking\n{one}The system shall show the free slots within\n"
        f"    2.5 seconds.\n{two}The system shall not allow two bookings in a slot.\n"
        f"{three}The system shall remind at 9 a.m. the day before.\n\n3. Constraints\n3.1 Data shall stay in the EU.\n"
    )
    assert [(each.text, each.area, each.citation) for each in project.requirements] == [
        ("The system shall show the free slots within 2.5 seconds.", "Booking", Citation("prd.md", 5)),
        ("The system shall remind at 9 a.m. the day before.", "Booking", Citation("prd.md", 8)),
    ]
    assert project.constraints == ("Data shall stay in the EU.", "The system shall not allow two bookings in a slot.")


def test_a_number_sign_in_a_pitch_is_no_heading() -> None:
    assert wanted("A planner.\n# 1 priority is offline use.") == ["A planner.", "#1 priority is offline use."]


def test_a_quantity_is_no_clause_number() -> None:
    assert wanted("# Box\n## Features\n- 2.5 GB of storage\n- 3.5 mm jack\n") == ["2.5 GB of storage", "3.5 mm jack"]


def test_a_bold_clause_is_a_heading() -> None:
    text = "# Box\n## Features\n**2.1 Upload**\n\nTakes any file.\n\n**2.2 Trash**\n\nKeeps a month.\n"
    assert wanted(text) == ["Upload: Takes any file.", "Trash: Keeps a month."]


def test_shall_sentences_keep_their_area() -> None:
    project = read("# Desk\n\n## Requirements\n### Loans\nThe desk shall record a loan. The desk shall print a slip.\n")
    assert [(each.text, each.area) for each in project.requirements] == [
        ("The desk shall record a loan.", "Loans"),
        ("The desk shall print a slip.", "Loans"),
    ]


def test_an_mvp_beside_the_phases_is_a_list_of_features() -> None:
    project = read(
        "# Pad\n\n## MVP scope\n**In scope:**\n- Draw shapes\n\n**Out of scope:**\n- Undo\n\n"
        "## Plan\n### Phase 1: Canvas\n- Draw shapes\n### Phase 2: Sharing\n- Invite guests\n"
    )
    assert [(r.text, r.milestone) for r in project.requirements] == [
        ("Draw shapes", "Canvas"),
        ("Invite guests", "Sharing"),
    ]
    assert project.out_of_scope == ("Undo",)


def test_another_script_keeps_its_text() -> None:
    project = read("# 书架\n\n## 概述\n借书工具。\n\n## 核心功能\n- 用户登录\n- Экспорт отчёта\n")
    assert (project.name, project.description) == ("书架", "借书工具。")
    assert [each.text for each in project.requirements] == ["用户登录", "Экспорт отчёта"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "🚀",
        "A notebook. Built with React, hosted on Fly.io by March. No ads.",
        "# Minutes\n\n## Success metrics\n- Ten users\n",
        "# PRD\n\n## Features\n- Feature 1\n- TBD\n\n## User stories\n- As a [user], I want to [action]\n",
    ],
)
def test_no_requirement_is_made_up(text: str) -> None:
    assert wanted(text) == []


@pytest.mark.parametrize(
    ("text", "is_broad"),
    [
        ("a platform for everything", True),
        ("an app that makes life better", True),
        ("the next Facebook", True),
        ("A platform that does everything for everyone: social network, marketplace, banking and AI.", True),
        ("A super app with chat, payments, rides and food delivery", True),
        ("Everything for beekeepers: hives, queens and harvests", False),
        ("An all-in-one app: scan a receipt, split the bill and pay a friend", False),
        ("a todo app", False),
        ("the next Facebook, for beekeepers who swap queens", False),
        ("a CLI that backs up everything in a folder", False),
        ("借书工具", False),
    ],
)
def test_breadth(text: str, is_broad: bool) -> None:
    assert breadth.is_too_broad(text) is is_broad


def test_suggestions_are_the_projects_own_words() -> None:
    project = read(
        "# Shelf\n\n## User stories\n- As a librarian, I want to sync with Goodreads, so that nothing is typed twice.\n"
        "- As a member, I want card payments so that I need no cash.\n"
    )
    assert suggestions.users(project) == ["Librarian", "Member"]
    assert suggestions.risks(project) == ["Sync with Goodreads", "Payments"]


def test_one_suggestion_is_no_choice() -> None:
    project = read("A wiki for nurses, so they find a dose fast.")
    assert suggestions.users(project) == []


def test_a_smallest_first_version_is_what_is_concrete() -> None:
    project = Project(description="A platform that does everything for everyone. It posts the menu and takes votes.")
    assert suggestions.minimal(project) == ["It posts the menu and takes votes."]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Python 3.12 with FastAPI and Postgres", ["Python 3.12", "FastAPI", "Postgres"]),
        ("Go, Next.js 14, Plotwise, no Docker", ["Go", "Next.js 14", "Plotwise"]),
        ("go and react", ["go", "react"]),
        ("pen, squared paper", ["pen", "squared paper"]),
        ("", []),
    ],
)
def test_names_of_a_stack(text: str, names: list[str]) -> None:
    assert stack.names(text) == names


@pytest.mark.parametrize(
    ("line", "is_description"),
    [
        ("Pawlog helps dog owners track their walks.", True),
        ("A walk tracker for dog owners", True),
        ("Track your walks.", True),
        ("Last updated in March", False),
        ("Draft 2", False),
        ("By Ann Lee.", False),
    ],
)
def test_a_short_line_under_the_title(line: str, is_description: bool) -> None:
    assert read(f"# Pawlog\n\n{line}\n\n## Features\n\n- Log a walk\n").description == line * is_description


@pytest.mark.parametrize(
    ("prefix", "plan"),
    [
        ("R", "- M1 Planning: R1, R2\n- M2 Money: R3, R4"),
        ("R", "- Phase 1: Planning (R1-R2)\n- Phase 2: Money (R3 and R4, R9)"),
        ("R", "### Phase 1: Planning\n- R1\n- R2: Ask others along\n### Phase 2: Money\nDepends on: R1\n\nCovers R3–4"),
        ("FR-00", "### Phase 1: Planning\n**Requirements:** FR-001 to FR-002\n### Phase 2: Money\n- FR-003, FR-004"),
        (
            "TRIP-",
            "| Milestone | Scope | Depends on |\n|-|-|-|\n| M1 | TRIP-1, TRIP-2 | |\n| M2 | TRIP-3..4 | TRIP-1 |",
        ),
    ],
)
def test_milestones_that_cite_ids(prefix: str, plan: str) -> None:
    texts = ("Create a trip", "Invite friends", "Split costs", "Export PDF")
    items = "".join(f"- {prefix}{number}: {text}\n" for number, text in enumerate(texts, 1))
    project = read(f"# Trips\n## Requirements\n{items}## Milestones\n{plan}\n")
    first, second = (each.name for each in project.milestones)
    assert [each.milestone for each in project.requirements] == [first, first, second, second]
    assert all(each.text.endswith(text) for each, text in zip(project.requirements, texts, strict=True))


@pytest.mark.parametrize("label", ["- {}\n", "### {}\n"])
def test_actions_under_a_bare_label_are_the_requirements(label: str) -> None:
    project = read(
        f"# Blog\n## Requirements\n{label.format('Authentication')}  - Sign up with email\n  - Reset password\n"
        f"{label.format('Posts')}  - Write a post\n{label.format('Export a post')}  - Choose a format\n"
    )
    assert [(each.text, each.area, each.criteria) for each in project.requirements] == [
        ("Sign up with email", "Authentication", ()),
        ("Reset password", "Authentication", ()),
        ("Write a post", "Posts", ()),
        ("Export a post", "", ("Choose a format",)),
    ]


def test_a_caption_is_no_requirement() -> None:
    assert wanted(
        "# Ink\n## Features\n**MVP Scope - Must Have for Prototype Launch**:\n- Webcam preview\n- Mirror mode\n\n"
        "### Undo (must have)\n- Ten steps\n"
    ) == ["Webcam preview", "Mirror mode", "Undo"]


@pytest.mark.parametrize("form", ["Kiosk\n\n{}\n{}\n", "# Kiosk\n## Requirements\n- {}\n- {}\n"])
def test_a_prohibition_is_a_constraint_and_an_actor_stays(form: str) -> None:
    project = read(form.format("The system shall not store card numbers.", "Librarians must be able to add books."))
    assert project.constraints == ("The system shall not store card numbers.",)
    assert [each.text.rstrip(".") for each in project.requirements] == ["Librarians must be able to add books"]


@pytest.mark.parametrize(("title", "name"), [("PRD: Shop | Admin #1", "Shop | Admin #1"), ("Shop | PRD", "Shop")])
def test_a_title_keeps_its_text(title: str, name: str) -> None:
    assert read(f"# {title}\n## Features\n- Search orders\n").name == name


def test_a_bare_choice_of_technology_is_stack() -> None:
    project = read("# Shop\n## Stack\n- Python\n## Decisions\n- Use SQLite for storage\n- Use Redis only as a cache\n")
    assert (project.stack, project.key_decisions) == (("Python", "SQLite"), ("Use Redis only as a cache",))


@pytest.mark.parametrize(
    ("line", "parts"),
    [("Mobile app, payroll", ("Mobile app", "Payroll")), ("Native apps, for now", ("Native apps, for now",))],
)
def test_one_bullet_of_exclusions(line: str, parts: tuple[str, ...]) -> None:
    assert read(f"# Tally\n## Out of scope\n- {line}\n").out_of_scope == parts


def test_a_numbered_list_can_be_cited() -> None:
    project = read("# Trips\n## Features\n1. Plan\n2. Pay\n## Milestones\n- Alpha: R2\n- Beta: R1\n")
    assert [(each.text, each.milestone) for each in project.requirements] == [("Plan", "Beta"), ("Pay", "Alpha")]


@pytest.mark.parametrize("text", ["Do not disturb mode", "The app must not hang and must log errors"])
def test_a_negation_that_asks_for_something_is_a_requirement(text: str) -> None:
    assert wanted(f"# Lamp\n## Features\n- {text}\n") == [text]
