"""From an idea or a PRD to the planning files. Extraction, the roadmap and scaffolding have tests of their own."""

import re

import pytest

from groundrules.model.interview import Item
from groundrules.model.request import Source
from groundrules.session.session import Session
from groundrules.session.setups.start import StartSetup
from support import PITCH, PRD, package_json, press, running, screen_text, showing

PROJECT, ROADMAP = ".planning/PROJECT.md", ".planning/ROADMAP.md"
IDEA = {"vision.pitch": PITCH}
GREENFIELD = [
    *("project_name", "vision_statement", "target_audience", "problem_statement", "solution_differentiators"),
    *("risks_assumptions", "stack", "architecture", "key_decisions", "preferences", "use_deno_tooling", "use_devcontainer"),
]  # fmt: skip


def start(project, *arguments, answers=None):
    result = project.run("start", "--yes", "--json", *arguments, answers=answers)
    assert result.code == 0, result.err
    return result.json["result"]


def asked(stages):
    return [question["id"] for stage in stages for question in stage["questions"]]


def willing(question):
    """Takes what is recommended, else says yes, else gives some words."""
    keys = [option["key"] for option in question["options"]]
    if question["id"] == "requirements.features":
        return "Add a book\nLend a book to a friend\nExport the list as CSV"
    if question["id"] == "vision.pitch":
        return "A place to keep track of lent books."
    return (
        question["recommended"]
        or question.get("known")
        or (keys[0] if "yes" in keys or not question["placeholder"] else f"Some words on {question['header']}")
    )


def test_the_whole_interview_fits_its_limits_and_fills_every_field(project):
    stages, answers = project.interview("start", answers={"scaffold.deno": False}, reply=willing)
    assert max(len(stage["questions"]) for stage in stages) <= 4
    assert 5 <= len([stage for stage in stages if stage["key"] not in ("scaffolding", "scripts")]) <= 8
    assert (len(stages) <= 10, len(asked(stages)) == len(set(asked(stages)))) == (True, True)
    result = start(project, answers=answers | {"requirements.key-decisions": ["tdd", "strict-typing"]})
    assert [name for name in GREENFIELD if result[name] in ("Not stated", [])] == []
    assert (result["preferences"], result["use_devcontainer"]) == (["tdd", "strict-mode"], True)
    assert "Inferred" not in project.read(PROJECT)


def test_what_the_pitch_says_is_stated_and_not_asked(project):
    stages, _ = project.interview("start", answers=IDEA | {"vision.opener": "pitch"})
    assert not {
        "vision.name",
        "vision.users",
        "requirements.features",
        "requirements.stack",
        "requirements.architecture",
    } & set(asked(stages))
    [summary] = [q for stage in stages for q in stage["questions"] if q["id"] == "vision.summary"]
    assert summary["prompt"].startswith("Shelf, a software project\n")


def test_an_existing_project_is_not_asked_what_its_code_says(shelf):
    ids = asked(stages := shelf.interview("start")[0])
    assert "What must the next version do?" in str(stages) and "first version" not in str(stages)
    assert not {"vision.pitch", "vision.name", "requirements.stack", "requirements.assets"} & set(ids)
    assert "requirements.features" in ids


@pytest.mark.parametrize("answers", [None, IDEA | {"vision.opener": "other"}])
def test_skipping_it_all_gives_defaults_that_say_so(project, answers):
    assert not answers or project.run("questions", "start", answers=answers).json == {"stages": []}
    start(project, answers=answers)
    rows = re.findall(r"^\| (.+) \| Inferred —.* \| (.+) \|$", project.read(PROJECT), re.MULTILINE)
    assert rows[:3] == [("Execution mode", "Guided"), ("Planning depth", "Standard"), ("Cost profile", "Balanced")]


@pytest.mark.parametrize("pasted", [False, True])
def test_a_prd_is_shown_and_then_goes_straight_to_the_preferences(project, pasted):
    arguments = () if pasted else ("--from", project.add({"prd.md": PRD}).root / "prd.md")
    given = {"vision.opener": "from-spec", "vision.pitch": PRD} if pasted else {}
    stages, answers = project.interview("start", *arguments, answers=given)
    assert asked(stages)[:2] == ["requirements.summary", "preferences.mode"]
    result = start(project, *arguments, answers=answers)
    assert "| Imported from user-provided specification |" in project.read(PROJECT)
    assert [phase["name"] for phase in result["phases"]] == ["Catalogue", "Lending"]
    assert sorted(n for phase in result["phases"] for n in phase["requirements"]) == [
        *range(1, len(result["requirements"]) + 1)
    ]


def test_a_document_without_requirements_says_so_and_asks(project):
    project.add({"notes.md": "# Lunch\n\nWe met on Monday.\n"})
    questions = {
        q["id"]: q for stage in project.interview("start", "--from", "notes.md")[0] for q in stage["questions"]
    }
    assert questions["requirements.features"]["why"] == "no requirement could be recognised in the document"
    assert "No requirement could be recognised in notes.md" in project.run("start", "--from", "notes.md").err


def test_planning_files_are_kept_unless_a_restart_is_chosen(project):
    answers = IDEA | {"scaffold.documents": True, "scaffold.scripts": True, "scaffold.devcontainer": True}
    start(project, answers=answers)
    before = project.contents()
    start(project, answers=answers)
    start(project, answers={"vision.pitch": "Loft is a site for pigeon racers. Users can log a race."})
    assert project.contents() == before
    start(
        project,
        answers={
            "vision.pitch": "Loft is a site for pigeon racers. Users can log a race.",
            "planning.existing": "restart",
        },
    )
    assert (project.read(PROJECT)[:7], "Shelf" in project.read()) == ("# Loft\n", False)
    project.run("undo", "--yes")
    assert project.contents() == before


@pytest.mark.parametrize("ending", ["", ": social network, marketplace, banking and AI."])
def test_a_scope_too_broad_gets_two_tries_and_then_a_note(project, ending):
    broad = {"vision.opener": "pitch", "vision.pitch": f"A platform for everything{ending}"}
    stages, answers = project.interview(
        "start", answers=broad, reply=lambda q: "All of it" if q["header"] == "Scope" else False
    )
    assert asked(stages)[:3] == ["vision.first-thing", "vision.first-action", "vision.name"]
    assert start(project, "--dry-run", answers=broad | {"vision.first-thing": "Book a meeting room"})[
        "requirements"
    ] == ["Book a meeting room"]
    start(project, answers=answers)
    assert "- Scope requires further refinement\n" in project.read(PROJECT)


def test_a_project_without_code_has_its_own_slots(project):
    idea = {
        "vision.pitch": "A marketing campaign for our bakery's opening.",
        "requirements.features": "Write five posts\nSend a launch newsletter",
    }
    stages, answers = project.interview("start", answers=idea)
    assert not {"requirements.stack", "scaffold.scripts", "scaffold.devcontainer"} & set(asked(stages))
    result = start(project, answers=answers | {"requirements.platforms": ["instagram"]})
    assert (result["type"], len(result["phases"]), "Architecture" in project.read(PROJECT)) == ("marketing", 1, False)
    assert "Instagram" in project.read(PROJECT)


def test_a_summary_takes_corrections_until_it_is_confirmed(project):
    answers = IDEA | {"vision.opener": "pitch", "vision.summary": "correct-name", "vision.correct-name": "Loft"}
    answers |= {"vision.summary.2": "correct-users", "vision.correct-users.2": "Librarians"}
    assert "vision.summary.3" in asked(project.interview("start", answers=answers)[0])
    result = start(project, answers=answers)
    assert (result["project_name"], result["target_audience"]) == ("Loft", "Librarians")


def test_cancel_writes_nothing(project):
    result = project.run("start", "--yes", answers=IDEA | {"vision.summary": "cancel"})
    assert (result.code, "cancelled" in result.err, project.contents()) == (1, True, {})


def test_the_latest_word_holds_and_the_pivot_is_recorded(project):
    answers = IDEA | {"requirements.key-decisions": "Use PostgreSQL", "requirements.out-of-scope": "Export as CSV"}
    result = start(project, answers=answers)
    assert (result["stack"], [text for text in result["requirements"] if "CSV" in text]) == (
        ["Python", "PostgreSQL"],
        [],
    )
    assert "| Pivot: stack | Changed during the kickoff | PostgreSQL, in place of SQLite |" in project.read(PROJECT)
    assert "| Pivot: scope |" in project.read(PROJECT)


def test_the_users_text_breaks_no_table_or_heading(project):
    answers = {
        "vision.name": "用户 | #1\nlogin",
        "requirements.features": "# Экспорт | CSV\n🚀 ship",
        "requirements.key-decisions": "a | b",
    }
    start(project, answers=answers)
    text = project.read(PROJECT)
    assert text.startswith("# 用户 | #1 login\n")
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in text.splitlines() if line.startswith("|")} == {4}
    assert "R1: # Экспорт | CSV\n" in text


def test_init_and_plan_do_not_ask_again(project):
    start(project, answers=IDEA | {"requirements.key-decisions": "tdd"})
    assert "- Write the test before the code (TDD).\n" in project.read()
    assert not {"Purpose", "Stack"} & set(project.questions())
    before = project.read()
    assert project.init() == before
    stages, _ = project.interview("plan", "--phase", "1")
    assert not [name for name in asked(stages) if name.startswith("intake.") and name != "intake.complexity"]
    plan = project.plan("--phase", "1")
    assert (plan["meta"]["phase"], plan["design"]["goals"][0]) == (1, f"G1: {PITCH.partition(' Users')[0]}")
    assert not [path for piece in plan["slices"] for path in piece["files"] if path.endswith(".md")]
    assert project.run("plan", "--phase", "7").code == 2


def test_init_is_suggested_only_before_it_has_run(shelf):
    assert "groundrules init" in shelf.run("start", "--yes", answers=IDEA).out
    shelf.run("undo", "--yes")
    shelf.init()
    assert "groundrules init" not in shelf.run("start", "--yes", answers=IDEA).out


def test_an_empty_folders_init_points_here(project):
    assert "`groundrules start`" in project.run("init").err


@pytest.mark.parametrize(("command", "status", "code"), [("true", "passed", 0), ("false", "failed", 1)])
def test_check_is_run_only_with_consent(project, command, status, code):
    answers = IDEA | {"scaffold.scripts": True, "scaffold.commands": f"check: touch ran && {command}"}
    assert (start(project, answers=answers)["check"], (project.root / "ran").exists()) == (None, False)
    result = project.run("start", "--yes", "--prove", "--json")
    assert (result.code, result.json["result"]["check"]["status"]) == (code, status)


async def test_phases_are_renamed_regrouped_and_reordered_in_the_app(project):
    async with running(project, app=project.start_app(PRD)) as pilot:
        await press(pilot, *["enter"] * 2, "e", "' first", "enter", "down", "d", "up", "J", "enter", "ctrl+r", "w")
    assert re.findall(r"^### Phase \d: (.+)", project.read(ROADMAP), re.MULTILINE) == ["Lending", "Catalogue first"]
    assert "Add a book by its ISBN" in project.read(PROJECT).partition("### Out of Scope")[2]


async def test_the_app_offers_to_run_check_once_it_is_written(shelf):
    async with running(shelf, app=shelf.start_app(PRD)) as pilot:
        await press(pilot, *["enter"] * 3, "2", "enter", "w")
        assert "Press y to run it" in screen_text(pilot)


TALLY = {
    "vision.pitch": "Tally is a web app for freelancers to track time and send invoices.",
    "requirements.features": "Track time per client\nGenerate PDF invoices\nEmail invoices to clients",
}
SCAFFOLDING = {"scaffold.documents": True, "scaffold.scripts": True, "scaffold.devcontainer": True}
FITLOG = "Product: FitLog\nTarget users: runners\n\nFEATURES\n1. Log a run\n2. View weekly mileage\n"
NODE = {"package.json": package_json(start="node index.js", test="node --test", lint="eslint ."), "index.js": ""}


@pytest.mark.parametrize("language", ["shell", "python", "native"])
def test_a_second_run_adds_no_script(project, language):
    answers = SCAFFOLDING | {"scaffold.language": language}
    start(project.add(NODE), answers=answers)
    before = project.contents()
    assert len([path for path in before if path.startswith("scripts/")]) == 4
    assert not [note for note in start(project, answers=answers)["notes"] if "scripts/" in note]
    assert project.contents() == before


def test_one_note_names_the_scripts_that_are_not_written(project):
    notes = start(project.add({"package.json": package_json(test="mocha")}), answers=SCAFFOLDING)["notes"]
    assert "No script is written for dev or prod: the project has no such command." in notes


def test_a_restart_leaves_nothing_of_the_old_project_unsaid(project):
    old = {"requirements.stack": "Python", "requirements.key-decisions": "tdd", "scaffold.commands": "test: pytest"}
    start(project, answers=TALLY | SCAFFOLDING | old)
    project.init(answers={"rules": "Write the test before the code (TDD).\nNever push on Fridays."})
    project.add({"plain.txt": FITLOG, "AGENTS.md": project.read() + "\nAsk Ann first.\n"})
    notes = "\n".join(start(project, "--from", "plain.txt", answers={"planning.existing": "restart"})["notes"])
    assert project.read().startswith("# FitLog\n")
    assert re.findall("Tally|Python|TDD|pytest|Fridays|Ann", project.read()) == ["Fridays", "Ann"]
    assert "pytest" not in project.read(".groundrules/record.yaml")
    assert re.search("Left from before.*documents/requirements.md.*scripts/test.*devcontainer.json", notes)
    assert "Your own lines in AGENTS.md stay" in notes


def test_a_restart_on_the_same_answers_has_nothing_out_of_step(project):
    answers = IDEA | SCAFFOLDING
    start(project, answers=answers)
    assert "restart" not in " ".join(start(project, answers=answers | {"planning.existing": "restart"})["notes"])


def test_a_documents_lone_sentence_is_no_requirement(project):
    result = start(project.add({"a.md": "# Thoughts\n\nIt was a nice day.\n"}), "--from", "a.md")
    assert (result["requirements"], result["phases"]) == ([], [])


def test_the_summary_follows_a_new_name_and_audience(project):
    answers = TALLY | {"vision.summary": "correct-name", "vision.correct-name": "Billy"}
    answers |= {"vision.summary.2": "add-missing", "vision.add-missing.2": "Actually it is for agencies."}
    stages, _ = project.interview("start", answers=answers)
    [summary] = [q for stage in stages for q in stage["questions"] if q["id"] == "vision.summary.3"]
    assert "What: Billy is a web app for agencies to track time and send invoices" in summary["prompt"]


@pytest.mark.parametrize(
    ("pitch", "question", "answer", "statement"),
    [
        ("A todo app built with React", "requirements.stack", "Vue", "A todo app built with Vue."),
        ("A React app for notes.", "requirements.stack", "Angular", "An Angular app for notes."),
        ("A todo app built with React and SQLite.", "requirements.stack", "React", "A todo app built with React."),
        ("A todo app in Python and SQLite.", "requirements.constraints", "Use MySQL", "A todo app in Python and MySQL."),
        ("A todo app in SQLite.", "requirements.constraints", "Never use MySQL", "A todo app in SQLite."),
        ("A todo app in SQLite.", "requirements.constraints", "Import from MySQL", "A todo app in SQLite."),
        ("Jot is a todo app for students.", "vision.users", "Teachers", "Jot is a todo app for teachers."),
    ],
)  # fmt: skip
def test_the_description_follows_the_latest_word(project, pitch, question, answer, statement):
    assert start(project, answers={"vision.pitch": pitch, question: answer})["vision_statement"] == statement


def test_the_fields_follow_a_new_description(project):
    result = start(project, answers=TALLY | {"vision.description": "Billy is a web app for teachers."})
    assert (result["project_name"], result["target_audience"].lower()) == ("Billy", "teachers")


def test_scaffolding_alone_writes_no_plan_and_no_filler(project):
    assumed = start(project.add(NODE), answers=SCAFFOLDING)["assumptions"]
    assert all(each["id"].startswith("scaffold.") for each in assumed)
    assert not [path for path in project.contents() if path.startswith(".planning")]
    assert ".planning" not in project.read()
    assert not re.search("refinement|The code in this", project.read("documents/whiteboard.md"))


@pytest.mark.parametrize("files", [{}, NODE])
def test_a_plan_without_requirements_says_how_to_get_phases(project, files):
    result = project.add(files).run("start", "--yes")
    assert not re.search("0 requirements|I will list", result.out + result.err)
    assert ("Inferred" in project.read(PROJECT), "refinement" in project.read(PROJECT)) == (True, False)
    assert ("##" in project.read(ROADMAP), "no phases yet" in project.read(ROADMAP)) == (False, True)
    assert "## Next Action\n\nThere are no phases yet" in project.read(".planning/STATE.md")


async def test_cancel_keeps_the_answers_and_opens_on_the_summary_again(project):
    async with running(project, app=project.start_app()) as pilot:
        await press(pilot, f"'{PITCH}", "enter", "9", "enter")
    assert project.contents() == {}
    async with running(project, app=project.start_app()) as pilot:
        assert "Is this the first version?" in screen_text(pilot)
        assert pilot.app.session.setup.replay(pilot.app.session).project.name == "Shelf"
        await press(pilot, "enter")
        assert "Tick one of each kind" in screen_text(pilot)


def test_a_new_projects_failed_check_is_expected_and_stays(project):
    answers = IDEA | {"scaffold.scripts": True, "scaffold.commands": "check: false\ntest: true"}
    assert "expected to fail until" in project.run("start", "--yes", "--prove", answers=answers).err
    assert "scripts/check" in project.init()


async def test_the_app_says_that_a_new_projects_check_will_fail(project):
    app = project.start_app(PRD)
    async with running(project, app=app) as pilot:
        app.session.take_answers({"scaffold.scripts": "yes", "scaffold.commands": "check: false"}, "a.yaml")
        await press(pilot, "ctrl+r", "w", "y")
        await showing(pilot, "exit 1")
        assert ("expected to fail" in screen_text(pilot), "left out" in screen_text(pilot)) == (True, False)


def test_a_shape_that_was_read_from_the_pitch_is_marked_so(project):
    start(project, answers=TALLY)
    assert "| Architecture | Inferred from the description | Web app |" in project.read(PROJECT)
    start(project, answers=TALLY | {"planning.existing": "restart", "requirements.architecture": "web"})
    assert "| Architecture | Chosen at the kickoff | Web app |" in project.read(PROJECT)


def test_the_summary_shows_what_was_just_added(project):
    answers = TALLY | {"requirements.summary": "add-missing", "requirements.add-missing": "Dark mode"}
    answers["requirements.features"] += "\nSign up\nLog in"
    stages, _ = project.interview("start", answers=answers)
    [summary] = [q for stage in stages for q in stage["questions"] if q["id"] == "requirements.summary.2"]
    assert re.search(r"; Dark mode; and \d more", summary["prompt"])


def session_with(project, document, question_id, edit):
    session = Session(project.root, StartSetup(Source("prd.md", document)), lambda stage: None)
    question = session.question(question_id)
    session.answer(question_id, question.answered(items=edit(question.known.items)))
    return session


def test_a_deleted_requirement_is_cited_where_it_stood(project):
    document = FITLOG + "\nOUT OF SCOPE\n1. Cycling\n2. Rowing\n"
    session = session_with(
        project, document, "roadmap.phases", lambda rows: tuple(row for row in rows if row.text != "Log a run")
    )
    left_out = [entry for entry in session.evidence_view("roadmap.phases")["The project"] if entry.id == "out_of_scope"]
    assert [str(entry.citations[0]) for entry in left_out] == ["prd.md:9", "prd.md:10", "prd.md:5"]


def test_only_an_edited_requirement_stands_in_place_of_another(project):
    def edit(rows):
        return (rows[0]._replace(text="Log a walk"), Item("new-1", "Dark mode"))

    session = session_with(project, FITLOG, "requirements.features", edit)
    decisions = session.setup.replay(session).project.decisions
    assert [row.outcome for row in decisions if row.subject.startswith("Pivot")] == [
        "Log a walk, in place of Log a run",
        "Dropped: View weekly mileage",
    ]
