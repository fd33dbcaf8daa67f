"""A person reaches the diff within eight screens, and can still say all that an `--answers` file can."""

import pytest

from groundrules.model.interview import Answer
from groundrules.screens.confirm import ConfirmScreen
from groundrules.session.navigator import Navigator
from groundrules.session.session import Session
from groundrules.session.setups.start import StartSetup
from support import PITCH, PRD, RECORD, press, running, screen_text

PROJECT = ".planning/PROJECT.md"
BARE = "A place to keep track of lent books."
# The folder, the document, what is typed first, and the screens before the diff.
KICKOFFS = {
    "a full pitch": ("project", None, PITCH, 5),
    "a bare pitch": ("project", None, BARE, 7),
    "too broad a pitch": ("project", None, "A platform for everything", 6),
    "a PRD": ("project", PRD, "", 4),
    "an idea for existing code": ("shelf", None, "Remind a borrower by e-mail", 5),
    "a PRD for existing code": ("shelf", PRD, "", 4),
}
each_kickoff = pytest.mark.parametrize(("folder", "document", "idea", "screens"), KICKOFFS.values(), ids=KICKOFFS)


@each_kickoff
async def test_enter_reaches_the_diff_within_eight_presses(request, folder, document, idea, screens):
    project, shown = request.getfixturevalue(folder), []
    app = project.start_app(document)
    async with running(project, app=app) as pilot:
        while not isinstance(app.screen, ConfirmScreen) and len(shown) < 8:
            shown.append(app.navigator.question.id)
            if idea and len(shown) == 1:
                await press(pilot, f"'{idea}")
            await press(pilot, "enter")
        assert (isinstance(app.screen, ConfirmScreen), len(shown)) == (True, screens)


@each_kickoff
def test_line_mode_has_the_same_screens(request, folder, document, idea, screens):
    project = request.getfixturevalue(folder)
    arguments = ["--from", project.add({"prd.md": document}).root / "prd.md"] if document else []
    assert project.run("start", *arguments, "--plain", "--yes", typed=idea + "\n" * (screens - 1)).code != 0
    assert not (project.root / PROJECT).exists()
    assert project.run("start", *arguments, "--plain", "--yes", typed="\n").code == 0
    assert (project.root / PROJECT).exists()


async def test_a_tick_replaces_the_other_of_its_kind_and_scaffolding_is_offered_once(project):
    async with running(project, app=project.start_app(PRD)) as pilot:
        await press(pilot, "enter", "2", "3", "8")
        assert screen_text(pilot).count("[x]") == 3
        await press(pilot, "enter", "enter", "1", "enter", "w")
    text = project.read(PROJECT)
    assert "| Execution mode | Chosen at the kickoff | Collaborative |\n| Planning depth | default | Standard |" in text
    assert "| Cost profile | Chosen at the kickoff | Economy |" in text
    assert ("documents/design.md" in project.contents(), "scaffold.parts" in project.read(RECORD)) == (True, False)
    route = Session(project.root, StartSetup(None)).route()
    assert [question.id for round_ in route for question in round_.questions] == ["planning.existing"]


def test_what_is_not_asked_is_a_topic_and_its_answer_outranks_the_ticks(project):
    session = Session(project.root, StartSetup(None))
    session.answer("vision.pitch", Answer(text=BARE))
    stages, _ = project.interview("start", answers={"vision.pitch": BARE})
    ids = {question["id"] for stage in stages for question in stage["questions"] if question["header"] != "Summary"}
    assert ids <= {topic.question.id for topic in session.topics()}
    session.answer("preferences.all", Answer(("autonomous", "economy")))
    navigator = Navigator(session)
    for name, key in (("preferences.mode", "collaborative"), ("requirements.deploy-target", "aws")):
        assert navigator.call_up(name)
        navigator.answer(navigator.question, Answer((key,)))
    text = session.propose().documents[0].text
    assert [word in text for word in ("Collaborative", "Autonomous", "Economy", "AWS")] == [True, False, True, True]


def test_the_one_summary_corrects_the_vision_too(project):
    result = project.run("start", "--plain", "--yes", typed=f"{PITCH}\ncorrect-name\nLoft\n" + "\n" * 4)
    assert (result.code, project.read(PROJECT)[:7]) == (0, "# Loft\n")
