from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundrules.flows.start.roadmap.files import documents
from groundrules.flows.start.roadmap.grouping import group
from groundrules.flows.start.roadmap.phases import phase
from groundrules.flows.start.roadmap.request import phase_request
from groundrules.model.kickoff import Decision, Milestone, Project, Requirement
from groundrules.model.request import Kind, Source
from groundrules.request.parser import parse
from groundrules.system.errors import FileError
from groundrules.text.markdown import blocks, outline


def listed(*texts, **fields):
    return Project(requirements=tuple(Requirement(t) if isinstance(t, str) else t for t in texts), **fields)


def roadmap(project, depth="standard"):
    return [phase(project, name, numbers) for name, numbers in group(project, depth)]


def files(project):
    return [document.text for document in documents(project, roadmap(project), "2026-03-04")]


LIBRARY = listed(
    "Write a user guide",
    "Lend a book to a member",
    "Return a book",
    "Members can sign up with an email address",
    "Log in and log out",
    "Pages load in under 2 seconds",
    name="Shelf",
    description="Keeps track of lent books.",
    value="No book goes missing.",
    problem="Lenders forget who has their books.",
    users="Small libraries",
    out_of_scope=("E-books",),
    constraints=("Runs on one server",),
    risks=("Members may not sign up",),
    stack=("Python 3.12", "Django"),
    decisions=(
        Decision("Tech stack", "Known to the team", "Python 3.12, Django"),
        Decision("Loan period", "Library rule", "Three weeks"),
        Decision("Execution mode", "default", "Guided"),
        Decision("Planning depth", "default", "Standard"),
        Decision("Cost profile", "default", "Balanced"),
    ),
)
NOUNS = ("invoice", "client", "supplier", "warehouse", "pallet", "driver", "route", "contract", "quote", "depot")
LARGE = listed(*(f"{verb} a {noun}" for noun in NOUNS for verb in ("Create", "Edit", "Archive")))


def test_foundation_comes_first_and_polish_last():
    assert group(LIBRARY, "standard") == [
        ("Members can sign up with an email address (and 1 more)", (4, 5)),
        ("Lend a book to a member; Return a book", (2, 3)),
        ("Write a user guide; Pages load in under 2 seconds", (1, 6)),
    ]


@pytest.mark.parametrize(("depth", "count"), [("quick", 3), ("standard", 6), ("deep", 10)])
def test_depth_sets_the_number_of_phases(depth, count):
    assert len(group(LARGE, depth)) == count


def test_a_small_project_is_not_padded():
    assert group(listed(), "deep") == []
    assert group(listed("Dark mode", "Word count", "Spell checker"), "deep") == [
        ("Word count; Spell checker; Dark mode", (1, 2, 3))
    ]


def test_features_keep_the_authors_order():
    project = listed(
        "Sign up", "Browse products", "Search products", "Cart", "Checkout with Stripe", "Order history",
        "Admin dashboard", "Email receipts", "Product reviews", "Database schema", "Dark mode", "Deploy to production",
    )  # fmt: skip
    groups = group(project, "standard")
    assert [numbers for _, numbers in groups] == [(1, 10), (2, 3), (4, 5), (6, 7), (8, 9), (11, 12)]
    assert groups[3][0] == "Order history; Admin dashboard"


@pytest.mark.parametrize("area", ["Encryption", "Privacy"])
def test_a_chapter_on_a_quality_keeps_its_place(area):
    areas = ("Pastes", area, "Expiry")
    project = listed(*(Requirement(f"Rule {n} of {each}", area=each) for each in areas for n in (1, 2)))
    assert [name for name, _ in group(project, "standard")] == list(areas)


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (["Do not store card numbers"], "Do not store card numbers"),
        (["Export: writes a CSV file", "Palette — runs a command"], "Export; Palette"),
        (["As a cook, I want to add, edit and delete recipes"], "As a cook, I want to add, edit and…"),
        (["Экспорт отчёта", "C# export"], "Экспорт отчёта; C# export"),
    ],
)
def test_a_name_quotes_its_requirements(texts, name):
    assert group(listed(*texts), "standard")[0][0] == name


def test_areas_name_their_phases():
    areas = ("Tide tables", "Tide tables", "Moorings", "Moorings")
    texts = ("Show high water", "Show low water", "Reserve a berth", "Cancel a berth")
    project = listed(*(Requirement(text, area=area) for text, area in zip(texts, areas, strict=True)))
    assert group(project, "standard") == [("Tide tables", (1, 2)), ("Moorings", (3, 4))]


def test_work_without_code_is_grouped_by_deliverable():
    project = listed("Final report", "Slide deck", "Interview 12 nurses", "Survey of ward managers", kind="research")
    phases = roadmap(project)
    assert [each.requirements for each in phases] == [(3, 4), (1, 2)]
    assert "Architecture Influences" not in files(project)[0]


def test_registration_comes_first():
    project = listed(
        "The system shall display free slots for the next 30 days.",
        "The system shall allow a patient to cancel up to 24 hours before the appointment.",
        "The system shall not allow two bookings in the same slot.",
        "The system shall allow a patient to register online.",
    )
    assert [numbers for _, numbers in group(project, "standard")] == [(4,), (1, 2, 3)]


@pytest.mark.parametrize("text", ["Show totals incl. VAT and excl. VAT", "Send a reminder at 9 a.m."])
def test_a_goal_and_a_criterion_keep_their_abbreviations(text):
    (only,) = roadmap(listed(text))
    assert (only.goal, only.criteria) == (text.rstrip(".") + ".", (text,))


STAGED = listed(
    Requirement("Draw a route", milestone="Maps"),
    Requirement("Invite a friend", milestone="Clubs", criteria=("The friend gets one message",)),
    "Remove a friend",
    milestones=(Milestone("Maps", "Riders plan a ride. It comes first.", ("A route is saved",)), Milestone("Clubs")),
)


@pytest.mark.parametrize("depth", ["quick", "deep"])
def test_a_documents_milestones_are_kept(depth):
    maps, clubs, unplaced = roadmap(STAGED, depth)
    assert (maps.name, maps.goal, maps.criteria) == (
        "Maps",
        "Riders plan a ride. It comes first.",
        ("A route is saved", "Draw a route"),
    )
    assert (clubs.requirements, clubs.criteria) == ((2,), ("The friend gets one message",))
    assert (unplaced.name, unplaced.requirements) == ("Not in a phase yet", (3,))


def test_a_requirement_without_a_phase_follows_its_heading():
    more = (Requirement("Join", area="People", milestone="Clubs"), Requirement("Erase a route", area="People"))
    project = replace(STAGED, requirements=(*STAGED.requirements[:2], *more, Requirement("Zoom", area="maps")))
    assert group(project, "standard") == [("Maps", (1, 5)), ("Clubs", (2, 3, 4))]


def test_what_stands_under_one_heading_is_in_one_phase():
    project = listed(*(Requirement(f"Rule {n}", area="Loans" if n < 7 else "Fines") for n in range(1, 9)))
    assert group(project, "deep") == [("Loans", (1, 2, 3, 4, 5, 6)), ("Fines", (7, 8))]


def test_a_renamed_milestone_keeps_its_goal():
    assert phase(STAGED, "Routes", [1]).goal == "Riders plan a ride. It comes first."


def test_a_milestone_that_is_only_a_number_gets_a_name():
    project = listed(Requirement("Lend a book", milestone="Phase 1"), milestones=(Milestone("Phase 1", "Start small"),))
    assert [(each.name, each.goal) for each in roadmap(project)] == [("Lend a book", "Start small.")]


def test_a_phase_has_a_goal_and_is_one_plan():
    assert roadmap(LIBRARY)[1].goal == "Lend a book to a member; Return a book."
    assert phase(LARGE, "All", range(1, 31)).plans == 1


def test_project_file():
    text = files(LIBRARY)[0]
    assert [line for line in text.splitlines() if line.startswith("#")] == [
        "# Shelf", "## What This Is", "## Core Value", "## Who It's For", "## Requirements", "### Validated",
        "### Active", "### Out of Scope", "## Constraints", "## Key Decisions", "## Architecture Influences",
    ]  # fmt: skip
    assert "\n- [ ] R2: Lend a book to a member\n" in text
    assert "\n| Loan period | Library rule | Three weeks |\n" in text
    assert text.endswith("Django\n\n---\n*Last updated: 2026-03-04 after initialization*\n")
    assert "### Out of Scope\n\n## Constraints\n\n## Key Decisions\n\n## Arch" in files(listed("Dark mode"))[0]


def test_roadmap_and_state_files():
    _, plan, state = files(LIBRARY)
    assert plan.startswith("# Shelf — Roadmap\n\n## Phases\n\n- [ ] Phase 1: Members can sign up")
    assert "### Phase 2: {0}\n**Goal**: {0}.\n".format("Lend a book to a member; Return a book") in plan
    assert "**Requirements**: R2, R3\n" in plan
    assert "| 2 — Lend a book to a member; Return a book | 1 | 0 | Not started |\n" in plan
    assert "- **Phase**: 0 of 3 (not started)\n" in state
    assert "```\n[···] 0% — 0/3 plans complete\n```\n" in state
    assert "- **Execution mode**: Guided\n- **Planning depth**: Standard\n- **Cost profile**: Balanced\n" in state
    assert state.endswith(f"Run `groundrules plan --phase 1` to plan Phase 1: {roadmap(LIBRARY)[0].name}\n")


def test_lines_know_their_origins():
    for document in documents(LIBRARY, roadmap(LIBRARY), "2026-03-04"):
        slots = [line.slot for line in document.lines]
        assert all(slots)
        assert len(set(slots)) == len(slots)
    origins = {line.text: line.origins for line in documents(LIBRARY, [], "2026-03-04")[0].lines}
    assert origins["Small libraries"] == ("users",)
    assert origins["| Cost profile | default | Balanced |"] == ("decisions", "Cost profile")


@pytest.mark.parametrize("text", ["a | b\n## c", "# x #", "```", "<!-- x", "a \\| b", "1. x", "---", "用户 | 登录"])
def test_answers_never_break_the_structure(text):
    odd = listed(text, name=text, description=text, constraints=(text,), decisions=(Decision(text, text, text),))
    project, plan, _ = files(odd)
    assert [block.kind for block in blocks(project)].count("heading") == 11
    assert [block.kind for block in blocks(plan)].count("heading") == 5
    assert [len(node.cells) for node in outline(project) if node.kind == "row"] == [3]
    assert [node.cells[1:] for node in outline(plan) if node.kind == "row"] == [("1", "0", "Not started")]
    assert "## Story 1: " in phase_request(project, plan, 1)


REQUEST = """# Lend a book to a member; Return a book

## Problem

Lenders forget who has their books.

The project's core value is “No book goes missing”.

## Story 1: Lend a book to a member

- Lend a book to a member

### Acceptance criteria

- Lend a book to a member

## Story 2: Return a book

- Return a book

### Acceptance criteria

- Return a book

## Constraints

- Runs on one server

## Out of scope

- E-books

## Decisions

- Python 3.12, Django (Stack)
- Three weeks (Loan period)
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_phase_is_read_back_as_a_request(ending):
    project, plan, _ = (text.replace("\n", ending).rstrip() for text in files(LIBRARY))
    assert phase_request(project, plan, 2) == REQUEST


def test_the_request_parses_and_passes_the_gate(project):
    request = parse([Source("phase.md", phase_request(*files(LIBRARY)[:2], 2))])
    assert [each.title for each in request.parts] == ["Lend a book to a member", "Return a book"]
    assert [each.part for each in request.all(Kind.CRITERION)] == [each.id for each in request.parts]
    assert [len(request.all(kind)) for kind in (Kind.PROBLEM, Kind.CONSTRAINT, Kind.NON_GOAL, Kind.DECISION)] == [
        2,
        1,
        1,
        2,
    ]
    repository = project.add({"phase.md": request.text})
    assert repository.run("gate", repository.root / "phase.md").out.startswith("READY")


def test_a_persons_edits_are_read():
    project = files(LIBRARY)[0].replace("- [ ] R3: Return a book", "* [x] **R3**: Return a book\n  at any branch")
    plan = "## Phase 7 — Loans\n\n**Requirements:** R2-R3\n\n**Success Criteria:**\n\n1. A loan\n   is listed\n"
    request = phase_request(project, plan, 7)
    assert request.startswith("# Loans\n")
    assert (
        "- Lend a book to a member\n- Return a book at any branch\n\n### Acceptance criteria\n\n- A loan is listed\n"
        in request
    )


def test_what_is_not_there_is_an_error():
    project, plan, _ = files(LIBRARY)
    with pytest.raises(
        FileError, match=r"ROADMAP.md: there is no phase 4; it has 1 \(Members can sign up .*\), 2 \(Lend"
    ):
        phase_request(project, plan, 4)
    with pytest.raises(FileError, match=r"ROADMAP.md:\d+: R9 is not among the requirements"):
        phase_request(project, plan.replace("R2, R3", "R2, R9"), 2)


WORDS = "as a I want to add book books shall can be : , and | # ` works log in 用户 Setup core fast Phase 1 - ( ."
TEXTS = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7).map(" ".join) | st.text(min_size=1, max_size=9)


@settings(deadline=None, max_examples=60)
@given(st.lists(TEXTS, min_size=1, max_size=40), st.sampled_from(["software", "design"]))
def test_any_list_makes_a_whole_roadmap(texts, kind):
    project = replace(listed(*texts), kind=kind)
    phases = roadmap(project)
    assert sorted(number for each in phases for number in each.requirements) == list(range(1, len(texts) + 1))
    assert len({each.name for each in phases}) == len(phases) <= 6
    assert all(each.name and each.criteria for each in phases)
    assert phase_request(*files(project)[:2], len(phases)).startswith("# ")
