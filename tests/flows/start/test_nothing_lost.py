"""What a pitch or a document says reaches the planning files and the plan, under its own heading."""

import re

import pytest

from groundrules.flows.start.origin import extracted
from groundrules.flows.start.roadmap import roles
from groundrules.model.request import Source

PROJECT, ROADMAP = ".planning/PROJECT.md", ".planning/ROADMAP.md"
KENNEL = """# Kennel

## Features

### Dog register
Lists the dogs.
- A walker's name is shown beside each entry
- Two chips are never alike

### Walker rota
Shares out the days.
- Every dog in the register goes out daily
- Two chips are never alike

## Success metrics
- Forty outings a week
"""
SLICES = {
    "Dog register": ["A walker's name is shown beside each entry", "Two chips are never alike"],
    "Walker rota": ["Every dog in the register goes out daily", "Two chips are never alike"],
}


def read(text):
    return extracted(Source("prd.md", text))


def wanted(text):
    return [each.text for each in read(text).requirements]


def started(project, document, **options):
    result = project.add({"prd.md": document}).run("start", "--from", "prd.md", "--yes", **options)
    assert result.code == 0, result.err
    return result


def slices(project):
    return {piece["title"]: piece["done_when"] for piece in project.plan("--phase", 1, "--assume")["slices"]}


def flatten(project):
    """Makes the roadmap one of an earlier release, whose criteria do not say whose they are."""
    text = re.sub(r"(?m)^- \[ \] R\d+: .*\n", "", project.read(ROADMAP)).replace("\n  - [ ]", "\n- [ ]")
    project.add({ROADMAP: text})


@pytest.mark.parametrize("document", [KENNEL, KENNEL.replace("## Features\n", "").replace("###", "##")])
def test_a_bullet_reaches_the_slice_of_its_feature(project, document):
    started(project, document)
    assert "- [ ] R2: Walker rota: Shares out the days.\n  - [ ] Every dog in" in project.read(ROADMAP)
    assert slices(project) == SLICES


def test_bare_bullets_under_a_heading_are_one_slice(project):
    started(project, "# K\n## Features\n### Dogs\n- Add a dog\n- Search the rota\n### Rota\n- Print the dogs\n")
    assert "- **Dogs**\n  - [ ] R1: Add a dog\n  - [ ] R2: Search the rota\n- **Rota**\n" in project.read(PROJECT)
    assert slices(project) == {"Dogs": ["Add a dog", "Search the rota"], "Rota": ["Print the dogs"]}


@pytest.mark.parametrize("name", ["Labels", "Dependencies", "Future", "Open questions", "Acceptance criteria"])
def test_a_phase_may_have_the_name_of_a_section(project, name):
    started(project, KENNEL)
    project.add({ROADMAP: project.read(ROADMAP).replace("Phase 1: Dog register; Walker rota", f"Phase 1: {name}")})
    assert slices(project) == SLICES


def test_a_flat_roadmap_is_sorted_by_the_document_that_it_came_from(project):
    started(project, KENNEL)
    flatten(project)
    assert slices(project) == SLICES


def test_a_flat_roadmap_without_its_document_parts_no_bullet_from_its_feature(project):
    started(project, KENNEL)
    flatten(project)
    (project.root / "prd.md").unlink()
    assert [*slices(project).values()] == [[*SLICES["Dog register"], SLICES["Walker rota"][0]]]


def test_a_features_bullets_stay_beside_its_acceptance_criteria():
    text = "# K\n## Features\n### Rota\nDescription: Days.\n- Fair\n  - To all\n    - Always\n\nAcceptance criteria:\n- Full\n"
    assert read(text).requirements[0].criteria == ("Fair: To all: Always", "Full")


TABLE = """# K
## Requirements
| ID | Requirement |
|-|-|
| FR-1 | Book a walk |
| FR-2 | Rate a walker |
| FR-3 | Pay by card |
| FR-4 | Print a receipt |

"""


def test_milestones_and_criteria_reach_the_plan_by_their_ids(project):
    criteria = "### Acceptance criteria\n- FR-1: A taken slot is refused.\n- FR-2: Six stars are refused.\n"
    started(project, f"{TABLE}{criteria}## Milestones\n1. MVP (June): FR-2, FR-1\n2. Money (July): FR-3, FR-4\n")
    assert "Phase 1: MVP (June) (1 plan)\n- [ ] Phase 2: Money (July) (1 plan)\n" in project.read(ROADMAP)
    assert "Appendix" not in project.read(PROJECT)
    assert [*slices(project).items()] == [
        ("Rate a walker (FR-2)", ["Six stars are refused."]),
        ("Book a walk (FR-1)", ["A taken slot is refused."]),
    ]


def test_an_id_is_shown_only_where_it_is_not_the_roadmaps_own(project):
    started(project, "# K\n## Requirements\n- R1: Book a walk\n- R7: Pay by card\n")
    assert "- [ ] R1: Book a walk\n- [ ] R2: Pay by card (R7)\n" in project.read(PROJECT)
    assert [*slices(project)] == ["Book a walk", "Pay by card (R7)"]


@pytest.mark.parametrize("prefix", ["FR", "DOG"])
@pytest.mark.parametrize(
    "plan",
    [
        "1. Walks: FR-1, FR-2\n2. Money: FR-3, FR-4",
        "- Phase 1: Walks: FR-1, FR-2\n- Phase 2 (FR-3, FR-4): Money",
        "We ship twice:\n\n- **Walks** – FR-1 to FR-2\n- **Money** – FR-3–FR-4\n- A launch party",
        "- Walks: FR-1 (booking), FR-2 (rating)\n- Money: FR-3 and FR-4",
        "1. Walks\n   - FR-1\n   - FR-2\n2. Money\n   - FR-3, FR-4",
        "### Walks\n- FR-1\n- FR-2\n### Money\nRequirements: FR-3, FR-4\n### Overview of all\n- FR-1 to FR-4",
        "| Milestone | Date | Requirements |\n|-|-|-|\n| Walks | June | FR-1, FR-2 |\n| Money | July | FR-3 to FR-4 |",
        "| ID | Name | Description | Scope |\n|-|-|-|-|\n| M1 | Walks | Out | FR-1, FR-2 |\n| M2 | Money | In | FR-3..4 |",
    ],
)
def test_what_cites_requirements_in_a_roadmap_is_a_phase(prefix, plan):
    found = read(f"{TABLE}## Phases\n{plan}\n".replace("FR", prefix))
    assert [each.name for each in found.milestones] == ["Walks", "Money"]
    assert [each.milestone for each in found.requirements] == ["Walks", "Walks", "Money", "Money"]
    assert found.requirements[3].id == f"{prefix}-4"


@pytest.mark.parametrize("plan", ["- FR-1: June\n- FR-2: July", "1. Designs are done\n2. Launch party"])
def test_a_roadmap_that_groups_no_requirements_is_in_the_appendix(plan):
    found = read(f"{TABLE}## Milestones\n{plan}\n")
    assert (found.milestones, [each.heading for each in found.rest]) == ((), ["Milestones"])


@pytest.mark.parametrize("heading", ["##", "###"])
@pytest.mark.parametrize(
    "criteria",
    [
        "- FR-1: No slot twice\n- FR-3, FR-4: Sums agree\n- FR-9: It flies\n- It is fast",
        "- AC-1 (FR-1): No slot twice\n- AC-2: Sums agree (FR-3 to FR-4)",
        "#### FR-1: Book a walk\n- No slot twice\n#### FR-3, FR-4\nSums agree",
        "- FR-1: Book a walk\n  - No slot twice\n- FR-3\n  - Sums agree\n- FR-4: Sums agree\n- ~~FR-2: Ten stars~~",
        "| Requirement | Criterion |\n|-|-|\n| FR-1 | No slot twice |\n| FR-3, FR-4 | Sums agree |",
        "| ID | For | Acceptance criteria |\n|-|-|-|\n| AC-1 | FR-1 | No slot twice |\n| AC-2 | FR-3, FR-4 | Sums agree |",
    ],
)
def test_a_criterion_goes_to_the_requirements_that_it_names(heading, criteria):
    found = read(f"{TABLE}{heading} Acceptance criteria\n{criteria}\n").requirements
    assert [each.criteria for each in found] == [("No slot twice",), (), ("Sums agree",), ("Sums agree",)]


def test_a_phases_item_is_not_merged_into_a_feature_for_its_words():
    text = "# K\n## Features\n- Print a weekly rota for walkers\n## Plan\n### Phase 1: A\n- Email weekly rota\n### Phase 2: B\n- Pay\n"
    assert wanted(text) == ["Print a weekly rota for walkers", "Email weekly rota", "Pay"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["A site where owners post walks and neighbours take them.", "It pays out weekly."],
        ["An app that helps kennels cut food waste.", "Unlike a ledger, it weighs each bowl.", "Can it print?"],
        ["Walkers sign in.", "They claim a walk and it must be confirmed by the owner."],
        ["Walkers sign in.", "No password needed, a link is mailed."],
        ["Halter stellen Spaziergänge ein.", "Nachbarn übernehmen sie."],
    ],
)
def test_every_sentence_of_a_pitch_is_a_requirement(sentences):
    assert wanted(" ".join(sentences)) == sentences


def test_no_core_value_is_read_from_a_sentence():
    found = read("Walkers sign in. Owners pay. We know Ruby, so maybe Rails with Postgres.")
    assert (found.value, bool(found.stack)) == ("", True)


OPENING, WORK = "I need a small app for our kennel.", ["Walkers claim a day.", "Owners see who comes."]


def test_a_description_before_the_work_is_asked_about_and_by_default_planned(project):
    answers = {"vision.pitch": " ".join([OPENING, *WORK])}
    assert "vision.opening" in str(project.interview("start", answers=answers)[0])
    assert project.run("start", "--yes", "--json", answers=answers).json["result"]["requirements"] == [OPENING, *WORK]


def test_a_description_that_is_no_work_gets_no_slice(project):
    project.run("start", "--yes", answers={"vision.pitch": " ".join([OPENING, *WORK]), "vision.opening": "description"})
    assert f"## What This Is\n\n{OPENING}\n" in project.read(PROJECT)
    assert [*slices(project).values()] == [[text] for text in WORK]


@pytest.mark.parametrize("first", ["Walkers sign in.", "The app must show a map.", "An app to post and rate walks."])
def test_a_first_sentence_that_is_no_bare_description_is_planned(project, first):
    result = project.run("start", "--yes", "--json", answers={"vision.pitch": " ".join([first, *WORK])})
    assert result.json["result"]["requirements"] == [first, *WORK]


def test_a_list_in_a_pitch_keeps_its_lead_in():
    found = read("A rota for a kennel. Walkers can:\n- swap a day\n- leave notes\n\nAlso a map.").requirements
    assert [(each.text, each.area) for each in found] == [
        ("A rota for a kennel.", ""), ("swap a day", "Walkers can"), ("leave notes", "Walkers can"), ("Also a map.", "")
    ]  # fmt: skip


def test_a_lone_sentence_is_asked_about_and_stands_if_nobody_answers(project):
    answers = {"vision.opener": "pitch", "vision.pitch": "A site where owners post walks. Built with Django."}
    assert "requirements.features" in str(project.interview("start", answers=answers)[0])
    result = project.run("start", "--yes", "--json", answers=answers).json["result"]
    assert result["requirements"] == ["A site where owners post walks."]


def test_a_sentence_that_is_taken_for_the_problem_is_named(project):
    result = project.run("start", "--yes", answers={"vision.pitch": "Walkers forget days. It nags. It counts."})
    assert "nothing is planned for it: “Walkers forget days.”" in result.err


def test_a_short_section_is_quoted_and_a_long_one_is_named(project):
    result = started(project, KENNEL + "\n## Glossary\n" + "".join(f"- Word {n}\n" for n in range(20)))
    appendix = project.read(PROJECT).partition("## Appendix: Also in the Source\n\n")[2]
    assert appendix.startswith("- Success metrics (prd.md:15)\n  > - Forty outings a week\n- Glossary (prd.md:18)\n\n")
    assert "appendix lists 2 sections" in result.err


def test_a_pasted_document_is_quoted_with_its_code(project):
    schema = "\n## Data model\n```sql\nCREATE TABLE dogs (chip TEXT);\n```\n" + "- Word\n" * 20 + "- R1: Not one\n"
    project.run("start", "--yes", answers={"vision.pitch": KENNEL + schema})
    text = project.read(PROJECT)
    assert ("  > CREATE TABLE dogs (chip TEXT);\n" in text, text.count("  > - Word\n")) == (True, 20)
    assert slices(project) == SLICES


def test_a_document_that_is_taken_whole_has_no_appendix():
    assert read(KENNEL.partition("## Success")[0]).rest == ()


@pytest.mark.parametrize(
    "entry",
    [
        "- ~~Tip a walker~~",
        "- [ ] ~~FR-2: Tip a\n  walker~~",
        "- ~~FR-2~~ Tip a walker",
        "- **~~Tip a walker~~**: by card",
        "1. <del>Tip a walker</del> (too soon)",
        "- Tip a walker (Rejected)",
        "- [DROPPED] Tip a walker",
        "### ~~Money~~\n- Tip a walker",
        "### Money\n**Status:** Rejected\n- Tip a walker",
        "## Rejected ideas\n- Tip a walker",
        "\n| ID | Requirement |\n|-|-|\n| FR-2 | ~~Tip a walker~~ |",
        "\n| ID | Requirement |\n|-|-|\n| ~~DOG-2~~ | Tip a walker |",
        "\n| Requirement | Status |\n|-|-|\n| Tip a walker | ❌ Superseded by FR-1 |",
        "\n| 编号 | 功能 | 结论 |\n|-|-|-|\n| F2 | Tip a walker | 已取消 |",
    ],
)
def test_retired_work_is_out_of_scope(entry):
    project = read(f"# K\n## Features\n- Book a walk\n{entry}\n")
    assert [each.text for each in project.requirements] == ["Book a walk"]
    assert ["Tip a walker" in text for text in project.out_of_scope] == [True]


@pytest.mark.parametrize(
    "entry",
    [
        "- ~~Weekly~~ Daily digest",
        "- List rejected walks",
        "- Filter walks (open, cancelled)",
        "- Filter walks (cancelled, open)",
        "| Requirement | Priority |\n|-|-|\n| Print the rota | ~~P1~~ P0 |",
        "| Action | Result |\n|-|-|\n| The owner says no | Rejected |",
    ],
)
def test_changed_work_is_still_wanted(entry):
    project = read(f"# K\n## Features\n{entry}\n")
    assert (len(project.requirements), project.out_of_scope) == (1, ())


def test_a_struck_exclusion_or_risk_is_only_in_the_appendix():
    project = read("# K\n## Features\n- Book\n## Out of scope\n- ~~Cats~~\n## Risks\n- ~~Rain~~\n")
    assert (project.out_of_scope, project.risks) == ((), ())
    assert [each.lines for each in project.rest] == [("- ~~Cats~~",), ("- ~~Rain~~",)]


def test_under_unknown_headings_only_the_section_with_ids_is_read(project):
    table = "| Nr | Nimi | Kuvaus |\n|-|-|-|\n| V-1 | Varaus | Omistaja varaa lenkin |\n| V-2 | Maksu | Omistaja maksaa lenkin |"
    result = started(project, f"# Tarha\n\n## Vaatimukset\n{table}\n\n## Rajaukset\n- Kissat\n")
    text = project.read(PROJECT)
    assert re.findall(r"R\d: (.+)", text) == [
        "Varaus: Omistaja varaa lenkin (V-1)",
        "Maksu: Omistaja maksaa lenkin (V-2)",
    ]
    assert ("  > - Kissat\n" in text, "| Sections | Inferred" in text, "from the layout" in result.err) == (True,) * 3


def test_headed_sections_need_no_known_word():
    found = read("# Tarha\n## Toiminnot\n### Varaus\n- Yksi päivä\n### Maksu\nKortilla.\n- Kuitti\n").requirements
    assert [(each.text, each.criteria) for each in found] == [
        ("Varaus", ("Yksi päivä",)),
        ("Maksu: Kortilla.", ("Kuitti",)),
    ]


def test_without_agents_none_is_recommended_or_asked_for(project):
    started(project, KENNEL, answers={"roadmap.role-1": "engineering-senior-developer"})
    assert "Agents" not in project.read(ROADMAP)


def test_only_the_repositorys_agents_are_recommended(project):
    files = [".claude/agents/rota-expert.md", ".github/agents/sql-expert.agent.md", ".claude/agents/README.md"]
    assert roles.defined([*files, "docs/agents/guide.md"]) == ["rota-expert", "sql-expert"]
    started(project.add(dict.fromkeys(files, "Helps.\n")), KENNEL)
    assert "**Recommended Agents**: rota-expert\n" in project.read(ROADMAP)
    started(project, KENNEL, answers={"planning.existing": "restart", "roadmap.role-1": "sql-expert"})
    assert "**Recommended Agents**: sql-expert\n" in project.read(ROADMAP)
