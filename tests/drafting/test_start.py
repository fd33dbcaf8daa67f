"""`start` with a draft: from a file, or from a shell line that prints what the test prepared."""

import json
import re

import pytest
from fake_drafter import FakeDrafter

from groundrules.model.interview import Answer, Item
from groundrules.model.request import Source
from groundrules.screens.confirm import ConfirmScreen
from groundrules.session import origins
from groundrules.session.drafts.assistant import Assistant
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Stop
from groundrules.session.session import Session
from groundrules.session.setups.start import StartSetup
from groundrules.tui.interview import InterviewApp
from support import PRD, at_rest, press, running, screen_text

PROJECT, ROADMAP = ".planning/PROJECT.md", ".planning/ROADMAP.md"
UNREVIEWED = "drafted by an agent, and not reviewed"
PITCH = "Our choir loses sheet music. Singers scan the copy they take. The librarian chases what is missing."
IDEA = {"vision.pitch": PITCH}
SCAN, CHASE, LABEL = "A singer records a loan by scanning", "The librarian lists open loans", "Each copy has a label"
# Only the fields that the command-line contract shows.
CHOIR = {
    "requirements": [
        {"text": SCAN, "covers": ["your pitch:2"]},
        {"text": CHASE, "covers": ["your pitch:1", "your pitch:3"]},
        {"text": LABEL, "covers": []},
    ],
    "risks": ["Some singers have no phone"],
    "phases": [
        {"name": "Foundation", "goal": "Copies are known", "requirements": [3], "success": ["30 copies get 30 codes"]},
        {"name": "Loans", "goal": "Loans are known", "requirements": [1, 2], "success": ["A scanned copy is listed"]},
    ],
}
GARDEN = """# Gießplan

Gießplan verteilt die Gießdienste.

## Funktionen

- Mitglieder melden sich per Link an.
- Mitglieder tragen eine Abwesenheit ein.
  - Sie dauert höchstens 6 Wochen.
- Bei Regen entfällt der Dienst.

| Rolle | Darf |
|---|---|
| Vorstand | Beete anlegen |

## Nicht enthalten

- Mitgliedsbeiträge

## Rahmen

- Django, gehostet in der EU.
"""
BEDS = {
    "requirements": [
        {"text": "Mitglieder melden sich per Link an.", "covers": ["prd.md:7"], "criteria": ["Ein Link gilt einmal"]},
        {"text": "Abwesenheiten lassen sich eintragen", "covers": ["prd.md:8"]},
        {"text": "Bei Regen entfällt der Dienst.", "covers": ["prd.md:10"]},
        {"text": "Der Vorstand legt Beete an", "covers": ["prd.md:14"]},
    ],
    "phases": [
        {"name": "Grundlage", "goal": "Es läuft", "requirements": [1, 4], "success": ["Ein Mitglied sieht sein Beet"]},
        {"name": "Dienste", "goal": "Es wird gegossen", "requirements": [2, 3], "success": ["Ein Dienst entsteht"]},
    ],
    "users": {"text": "Der Gartenverein", "covers": []},
    "description": "Etwas ganz anderes",
    "out_of_scope": [{"text": "Mitgliedsbeiträge", "covers": ["prd.md:18"]}],
    "constraints": [{"text": "Hosting in der EU", "covers": ["prd.md:22"]}],
    "stack": ["Django", "Redis"],
    "design": {
        "architecture": "Eine Anwendung und ein Abendjob",
        "components": [{"name": "Kalender", "purpose": "Plant die Tage", "requirements": [2, 3]}],
        "data": ["Dienst: Beet und Tag"],
    },
}


class Agent(FakeDrafter):
    def drafts(self, drafted, **changed):
        self.file.write_text(json.dumps({"project": drafted | changed}))
        return self

    def session(self, project, document=None):
        assistant = Assistant(lambda news: None)
        assistant.use(self.line)
        session = Session(project.root, StartSetup(document and Source("prd.md", document)), assistant=assistant)
        session.drafting.consult()
        return session


@pytest.fixture
def agent(tmp_path):
    return Agent(tmp_path).drafts(CHOIR)


def start(project, *arguments, answers=None):
    result = project.run("start", "--yes", "--json", *arguments, answers=answers)
    assert result.code == 0, result.out + result.err
    return result.json["result"]


def from_document(project, agent, document, answers=None):
    return start(project.add({"prd.md": document}), "--from", "prd.md", "--draft", agent.file, answers=answers)


def phases(result):
    wanted = result["requirements"]
    return {phase["name"]: [wanted[number - 1] for number in phase["requirements"]] for phase in result["phases"]}


def walk(navigator, until=""):
    """Take what each question opens on, up to the one with this id."""
    while navigator.stop is Stop.WAITING or (navigator.question and navigator.question.id != until):
        if question := navigator.question:
            navigator.answer(question, question.answered(question.recommended))
        else:
            navigator.consult()
    return navigator


def test_the_task_gives_each_sentence_of_a_pitch_a_line_to_cover(project):
    result = project.run(
        "task", "start", "--json", answers=IDEA | {"requirements.stack": "Go", "preferences.depth": "quick"}
    )
    prompt = result.json["result"]["prompt"]
    assert re.findall(r"^- your pitch:(\d): (\w+)", prompt, re.M) == [("1", "Our"), ("2", "Singers"), ("3", "The")]
    assert "- stack: Go\n- planning depth: quick\n" in prompt
    assert list(result.json["result"]["schema"]["properties"]) == ["project"]
    assert "give --from DOC" in project.run("task", "start").err


@pytest.mark.parametrize(
    ("document", "lines"),
    [
        (GARDEN, [7, 8, 10, 14, 18, 22]),
        ("# Budget\n\n## Users\n\n- Savers\n\n## Features\n\n- Add a bill\n\n## Success metrics\n\n- Ten users\n", [9]),
        ("Ein Kalender für den Garten.\nEr erinnert ans Gießen.\n", [1, 2]),
    ],
)
def test_what_a_document_must_have_covered_follows_from_its_structure(project, document, lines):
    prompt = project.add({"prd.md": document}).run("task", "start", "--from", "prd.md").out
    assert [*map(int, re.findall(r"^- prd.md:(\d+): ", prompt, re.M))] == lines


@pytest.mark.parametrize("flag", ["--assist", "--draft"])
def test_an_idea_becomes_a_roadmap_that_can_be_planned(project, agent, flag):
    result = start(project, flag, agent.line if flag == "--assist" else agent.file, answers=IDEA)
    assert phases(result) == {"Foundation": [LABEL], "Loans": [SCAN, CHASE]}
    assert (result["draft"]["rejected"], result["draft"]["uncovered"]) == ([], [])
    assert "**Goal**: Copies are known.\n" in project.read(ROADMAP)
    assert "- **Risk**: Some singers have no phone\n" in project.read(PROJECT)
    assert "The draft adds R3, which your own text does not ask for." in result["notes"]
    plan = project.plan("--phase", "2", "--assume")
    assert plan["design"]["goals"] == [f"G1: {SCAN}", f"G2: {CHASE}"]
    assert "A scanned copy is listed" in str(plan["slices"])


def test_a_phase_keeps_its_drafted_order_into_the_plan(project, agent):
    loans = CHOIR["phases"][1] | {"requirements": [3, 2, 1]}
    start(project, "--draft", agent.drafts(CHOIR, phases=[loans]).file, answers=IDEA)
    assert "**Requirements**: R3, R2, R1\n" in project.read(ROADMAP)
    assert [each["title"] for each in project.plan("--phase", "1", "--assume")["slices"]] == [LABEL, CHASE, SCAN]


def test_a_document_in_another_language_fills_the_plan_and_the_documents(project, agent):
    result = from_document(project, agent.drafts(BEDS), GARDEN, {"scaffold.documents": True})
    assert (result["draft"]["uncovered"], list(phases(result))) == ([], ["Grundlage", "Dienste"])
    assert (result["vision_statement"], result["stack"]) == ("Gießplan verteilt die Gießdienste.", ["Django"])
    text, requirements, design = map(project.read, (PROJECT, "documents/requirements.md", "documents/design.md"))
    assert "R2: Abwesenheiten lassen sich eintragen (as stated: “Mitglieder tragen eine Abwesenheit ein.”)\n" in text
    assert "### Out of Scope\n\n- Mitgliedsbeiträge\n\n## Constraints\n\n- Hosting in der EU\n" in text
    assert ["not chosen yet" in line for line in (text + design).splitlines() if "Redis" in line] == [True, True]
    assert "Redis" not in project.read()
    assert "- [ ] Sie dauert höchstens 6 Wochen.\n" in project.read(ROADMAP)
    assert "- **Acceptance:** Ein Link gilt einmal\n- **Source:** `prd.md:7`" in requirements
    assert "- **Users:** Der Gartenverein" in requirements
    assert "### 3.1 Kalender\n\n- **Proposed:** Plant die Tage\n- **Serves:** FR-2, FR-3\n" in design


def test_a_documents_own_phases_stand_after_a_drafted_foundation(project, agent):
    offline = phases(start(project.add({"prd.md": PRD}), "--from", "prd.md", "--dry-run"))
    line = PRD.split("\n").index("- Add a book by its ISBN") + 1
    wanted = [{"text": "Add a book by its ISBN", "covers": [f"prd.md:{line}"]}]
    drafted = [
        {"name": "Skeleton", "goal": "It starts", "requirements": [], "success": ["The program prints its version"]},
        {"name": "Books", "goal": "Books are stored", "requirements": [1], "success": ["A wrong ISBN is refused"]},
    ]
    result = from_document(project, agent.drafts({"requirements": wanted, "phases": drafted}), PRD)
    assert [*phases(result).items()] == [("Skeleton", []), *offline.items()]
    assert "A wrong ISBN is refused" in result["phases"][1]["criteria"]
    assert project.plan("--phase", "1", "--assume")["design"]["goals"] == ["G1: It starts."]


def test_a_line_that_the_draft_leaves_out_is_told_and_kept_in_the_users_words(project, agent):
    wanted = [CHOIR["requirements"][0], {"text": CHASE, "covers": ["your pitch:1", "your pitch:9", "a.md:3"]}]
    agent.drafts(CHOIR, requirements=[*wanted, CHOIR["requirements"][2]])
    result = start(project, "--assist", agent.line, answers=IDEA)
    assert (result["draft"]["uncovered"], agent.calls) == (["your pitch:3"], 2)
    assert [each["subject"] for each in result["draft"]["rejected"]] == ["your pitch:9", "a.md:3"]
    assert phases(result)["Loans"] == [SCAN, CHASE, "The librarian chases what is missing."]
    assert "- [ ] R4: The librarian chases what is missing.\n" in project.read(ROADMAP)


def test_a_line_that_is_waved_through_as_background_is_named(project, agent):
    result = from_document(project, agent.drafts(BEDS, out_of_scope=[], background=["prd.md:3", "prd.md:18"]), GARDEN)
    assert "The draft takes these lines for background, and plans nothing for them: prd.md:18." in result["notes"]


def test_every_requirement_ends_in_exactly_one_phase(project, agent):
    drafted = [{"name": "One", "requirements": [3, 7]}, {"name": "Two", "requirements": [1, 3]}, {"name": "Idle"}]
    result = start(project, "--draft", agent.drafts(CHOIR, phases=drafted).file, answers=IDEA)
    assert phases(result) == {"One": [LABEL], "Two": [SCAN, CHASE]}
    assert {each["subject"]: each["why"] for each in result["draft"]["rejected"]} == {
        "requirement 7 of “One”": "there is no such requirement",
        LABEL: "in two phases; it stays in “One”",
        "Idle": "a phase with no requirement and no success criterion",
        CHASE: "in no phase; it is put into “Two”",
    }


@pytest.mark.parametrize("value", [7, "text", [None, 3, ["a"], {"text": 1}], {"a": 1}, True])
def test_a_field_in_the_wrong_shape_loses_no_sentence(project, agent, value):
    for field in [*BEDS, "risks", "name", "type", "background", "proposed_stack"]:
        result = start(project, "--dry-run", "--draft", agent.drafts(CHOIR, **{field: value}).file, answers=IDEA)
        numbers = sorted(number for phase in result["phases"] for number in phase["requirements"])
        assert numbers == [*range(1, len(result["requirements"]) + 1)] != []


def test_a_failed_call_gives_what_no_call_gives(project):
    failed, offline = (start(project, "--dry-run", *flags, answers=IDEA) for flags in (["--assist", "false"], []))
    assert failed == offline


def test_the_persons_answers_outrank_the_draft(project, agent):
    agent.drafts(CHOIR, users="Singers", name="Cantus", proposed_stack=["Django"], out_of_scope=["Recordings"])
    answers = {"vision.users": "Librarians", "requirements.stack": "Go", "vision.risks": "none"}
    answers |= {"requirements.out-of-scope": "Fines", "requirements.features": "Print a list"}
    result = start(project, "--draft", agent.file, answers=IDEA | answers)
    assert (result["target_audience"], result["stack"], result["project_name"]) == ("Librarians", ["Go"], "shelf")
    assert (result["risks_assumptions"], result["requirements"][-1]) == ("No major unknowns", "Print a list")
    assert "- Recordings\n- Fines\n" in project.read(PROJECT)
    assert not re.search("Django|Pivot", project.read(PROJECT))


def test_what_nobody_saw_is_an_assumption_until_it_is_confirmed(project, agent):
    result = start(project, "--draft", agent.file, answers=IDEA | {"scaffold.documents": True})
    assert {each["id"]: each["assumed"] for each in result["assumptions"] if UNREVIEWED in str(each)} == {
        "requirements.features": f"R1, R2, R3 ({UNREVIEWED})",
        "roadmap.phases": f"the roadmap and its success criteria ({UNREVIEWED})",
        "requirements.summary": f"risks 1 ({UNREVIEWED})",
    }
    assert f"| Requirements | Inferred — {UNREVIEWED} | Assumed: R1, R2, R3 |" in project.read(PROJECT)
    assert UNREVIEWED in project.read(ROADMAP) and "**Assumed:**" in project.read("documents/requirements.md")
    project.run("undo", "--yes")
    _, answers = project.interview("start", "--draft", agent.file, answers=IDEA)
    result = start(project, "--draft", agent.file, answers=answers)
    assert UNREVIEWED not in str(result["assumptions"]) + project.read(PROJECT) + project.read(ROADMAP)


def test_kept_planning_files_cost_no_call_and_are_not_reworded(project, agent):
    start(project, answers=IDEA)
    before = project.contents()
    result = project.run("start", "--yes", "--assist", agent.line, answers=IDEA)
    assert (agent.calls, project.contents(), "nothing was drafted" in result.err) == (0, before, True)
    restart = IDEA | {"planning.existing": "restart"}
    assert list(phases(start(project, "--assist", agent.line, answers=restart))) == ["Foundation", "Loans"]


def test_an_existing_projects_must_haves_are_the_idea(shelf, agent):
    wanted = [{"text": "A late borrower gets an e-mail", "covers": ["your must-haves:1"]}]
    agent.drafts({"requirements": wanted, "phases": [{"name": "Reminders", "requirements": [1]}]})
    result = start(shelf, "--assist", agent.line, answers={"requirements.features": "Nudge people\nCharge a fine"})
    assert phases(result) == {"Reminders": ["A late borrower gets an e-mail", "Charge a fine"]}
    assert "(as stated: “Nudge people”)" in shelf.read(PROJECT)


def test_drafted_lines_are_marked_and_lead_to_what_they_cover(project, agent):
    session = agent.drafts(BEDS).session(project, GARDEN)
    session.answer("scaffold.documents", Answer(("yes",)))
    lines = [line for document in session.propose().documents for line in document.lines if line.is_drafted]
    cited = {line.text: [*map(str, origins.citations(line, session, session.evidence))] for line in lines}
    assert cited["- Hosting in der EU"] == ["prd.md:22"]
    assert cited["**Goal**: Es läuft."] == ["prd.md:7", "prd.md:14"]
    assert cited["- **Proposed:** Plant die Tage"] == ["prd.md:8", "prd.md:10"]
    assert [re.search(r"R\d", text)[0] for text in cited if text.startswith("- [ ] R")] == ["R2", "R4"]
    assert all(cited.values()) and not [text for text in cited if "6 Wochen" in text or "verteilt" in text]


def test_a_redraft_is_told_the_persons_edits_and_is_shown_again(project, agent):
    session = agent.session(project)
    session.answer("vision.pitch", Answer(text=PITCH))
    session.answer("vision.name", Answer(text="Cantus"))
    navigator = walk(Navigator(session), "roadmap.phases")
    rows = [row._replace(text="Labels") if row.text == "Foundation" else row for row in navigator.question.known_rows]
    navigator.hold(navigator.question, navigator.question.answered(items=tuple(r for r in rows if r.text != CHASE)))
    agent.drafts(CHOIR, phases=[{"name": "All at once", "requirements": [1, 2, 3]}])
    navigator.redraft("One phase")
    navigator.consult()
    assert f"- Labels\n  - {LABEL}\n- Loans\n  - {SCAN}\n" in agent.prompt
    assert all(text in agent.prompt for text in ("One phase", "- name: Cantus", f"with its `covers`\n\n- {CHASE}"))
    assert (navigator.question.id, agent.calls) == ("requirements.summary", 2)
    assert walk(navigator, "roadmap.phases").question.known_rows[0].text == "All at once"


def test_an_edited_list_of_requirements_keeps_its_phases_and_gives_way_to_a_redraft(project, agent):
    session = agent.drafts(BEDS).session(project, GARDEN)
    question = session.question("requirements.features")
    rows = (*question.known_rows[:3], Item("row-4", "Jeder legt Beete an"))
    session.answer(question.id, question.answered(items=rows))
    assert session.setup.replay(session).phases[0].requirements == (1, 4)
    agent.drafts(BEDS, requirements=[*BEDS["requirements"], {"text": "Es gibt einen Kalender"}])
    session.drafting.redraft("Ein Kalender fehlt")
    session.drafting.consult()
    assert "word for word\n\n- Jeder legt Beete an\n" in agent.prompt
    assert "R5: Es gibt einen Kalender" in session.propose().documents[0].text


def test_a_draft_of_another_pitch_is_not_used(project, agent):
    session = agent.session(project)
    session.answer("vision.pitch", Answer(text=PITCH))
    session.drafting.consult()
    assert SCAN in session.propose().documents[0].text
    assert SCAN not in session.propose({"vision.pitch": Answer(text="A site for pigeon racers.")}).documents[0].text


def test_line_mode_drafts_after_the_pitch_and_resumes_without_a_call(project, agent):
    arguments = ("start", "--plain", "--yes", "--assist", agent.drafts(CHOIR, proposed_stack=["Django"]).line)
    project.run(*arguments, typed=f"{PITCH}\n\nq\n")
    assert project.run(*arguments, typed="\n" * 4).code == 0
    assert (agent.calls, UNREVIEWED in project.read(PROJECT)) == (1, False)
    assert "| Tech stack | Chosen at the kickoff | Django |" in project.read(PROJECT)


async def test_the_app_offers_its_agent_after_the_pitch_and_stays_within_eight_screens(project, agent):
    assistant = Assistant(lambda news: None)
    assistant.offered = ["claude"]
    use = assistant.use
    assistant.use = lambda name: use(name and agent.line)
    app = InterviewApp(
        project.root, lambda say: Session(project.root, StartSetup(None), say, assistant=assistant), assistant=assistant
    )
    async with running(project, app=app) as pilot:
        await press(pilot, f"'{PITCH}", "enter")
        assert (app.navigator.stop, agent.calls) == (Stop.OFFER, 0)
        await press(pilot, "down", "enter")
        await at_rest(pilot, lambda: app.navigator.stop is not Stop.WAITING and len(app.screen_stack) == 1)
        await press(pilot, "enter")
        assert "This is the draft. Is it right?" in screen_text(pilot)
        await press(pilot, *["enter"] * 4)
        assert isinstance(app.screen, ConfirmScreen)


def test_leaving_for_the_review_records_the_draft_as_unseen(project, agent):
    navigator = Navigator(agent.drafts(BEDS).session(project, GARDEN))
    navigator.assume_the_rest()
    assert (navigator.stop, UNREVIEWED in navigator.session.propose().documents[1].text) == (Stop.REVIEW, True)


async def test_enter_on_a_drafted_line_opens_the_documents_line(project, agent):
    app = InterviewApp(project.root, lambda progress: agent.drafts(BEDS).session(project, GARDEN))
    async with running(project, app=app) as pilot:
        await press(pilot, "tab")
        for _ in range(40):
            if not re.search("›.*R4: ", screen_text(pilot)):
                await press(pilot, "down")
        assert "✎" in next(line for line in screen_text(pilot).splitlines() if "R4: " in line)
        await press(pilot, "enter")
        assert "| Vorstand | Beete anlegen |" in screen_text(pilot)
