"""The skill that `init` offers, and the rounds that it has an agent carry."""

import json
import re
import shlex

import pytest
import yaml

from groundrules.flows.init import skill
from groundrules.interview import ask_tools
from groundrules.model.interview import Answer, Item, Option, Question, Round
from groundrules.session import answers_file
from groundrules.system.errors import FileError
from support import CLASHING, PITCH, PRD, RECORD, Project, workflow

CLAUDE, SHARED, DEVIN, CLINE = (
    f".{name}/skills/groundrules/SKILL.md" for name in ("claude", "agents", "devin", "cline")
)
TAKE = {"skill": "yes"}
# Questions, options and header length, then the fields that a question must and may have.
LIMITS = {
    "claude": (4, 4, 12, {"question", "header", "options", "multiSelect"}, set()),
    "gemini": (4, 4, 16, {"question", "header", "type"}, {"options", "multiSelect", "placeholder"}),
    "codex": (3, 3, 12, {"id", "header", "question", "options"}, set()),
}
FILLER = re.compile(r"Skip\b|Not sure yet|None of the above|user_note|\(Recommended\)")


def copies(project):
    return {path for path, content in project.contents().items() if path.endswith("SKILL.md") and content is not None}


def outcome(project, answers=None, *arguments):
    return project.run("init", "--yes", "--json", *arguments, answers=answers).json["result"]


# The file


def test_the_skill_is_offered_but_never_asked_for_or_assumed(shelf):
    stages, answers = shelf.interview("init")
    assert stages
    assert "skill" not in answers
    [offer] = outcome(shelf)["offers"]
    assert (offer["answer"], [file["path"] for file in offer["files"]]) == ({"skill": ["yes"]}, [CLAUDE])
    assert copies(shelf) == set()
    assert outcome(shelf, {"skill": "no"})["offers"] == outcome(shelf)["offers"] == []


@pytest.mark.parametrize(
    ("hosts", "paths"),
    [
        ("claude copilot cursor opencode amp", {CLAUDE}),
        ("copilot codex gemini zed roo pi", {SHARED}),
        ("cursor", {SHARED}),
        ("claude codex windsurf cline aider", {CLAUDE, SHARED, DEVIN, CLINE}),
        ("aider", set()),
    ],
)
def test_it_is_written_once_in_as_few_folders_as_reach_every_host(shelf, hosts, paths):
    outcome(shelf, TAKE | {"hosts": hosts.split()})
    assert copies(shelf) == paths
    for answers in (None, TAKE):
        again = outcome(shelf, answers)
        assert again["files"] == again["offers"] == []


def test_a_new_host_is_offered_its_copy(shelf):
    outcome(shelf, TAKE)
    [offer] = outcome(shelf, None, "--host", "claude", "--host", "codex")["offers"]
    assert [file["path"] for file in offer["files"]] == [SHARED]
    assert copies(shelf) == {CLAUDE}


def test_it_is_a_valid_short_skill(shelf):
    outcome(shelf, TAKE)
    before, front, body = shelf.read(CLAUDE).split("---\n", 2)
    fields = yaml.safe_load(front)
    assert (before, set(fields), fields["name"]) == ("", {"name", "description"}, "groundrules")
    assert 0 < len(fields["description"]) <= 1024
    assert body.count("\n") <= 60


def test_a_later_release_refreshes_only_the_untouched(shelf, monkeypatch):
    outcome(shelf, TAKE | {"hosts": ["claude", "codex", "windsurf", "cline"]})
    old = skill.text()
    shelf.add({SHARED: old + "Mine.\n", DEVIN: old.replace("\n", "\r\n")})
    (shelf.root / CLINE).unlink()
    monkeypatch.setattr(skill, "text", lambda: old + "News.\n")
    for answers in (None, TAKE):
        assert outcome(shelf, answers)["offers"] == []
        assert {path: shelf.read(path) for path in copies(shelf)} == {
            CLAUDE: old + "News.\n",
            SHARED: old + "Mine.\n",
            DEVIN: (old + "News.\n").replace("\n", "\r\n"),
        }
    assert [file["path"] for file in outcome(shelf, {"skill": "restore"})["files"]] == [CLINE, RECORD]
    (shelf.root / CLINE).unlink()
    assert outcome(shelf)["files"] == []


@pytest.mark.parametrize("content", [b"Mine.\n", b"", b"\xff\xfe\x00"])
def test_a_file_of_the_users_in_its_place_stays(shelf, content):
    result = outcome(shelf.add({CLAUDE: content}), TAKE)
    assert ((shelf.root / CLAUDE).read_bytes(), result["offers"]) == (content, [])


def test_it_is_no_evidence_and_no_finding(project):
    outcome(project, {"purpose": "Lends books", "hosts": ["claude", "codex", "windsurf", "cline"]})
    before = [project.run(command, "--json").json for command in ("scan", "check")], project.scan().hosts
    outcome(project, TAKE)
    assert len(copies(project)) == 4
    assert ([project.run(command, "--json").json for command in ("scan", "check")], project.scan().hosts) == before


@pytest.mark.parametrize("link", [".claude", ".claude/skills", ".claude/skills/groundrules", CLAUDE])
def test_nothing_goes_through_a_link_that_leaves_the_repository(shelf, tmp_path, link):
    outside = Project(tmp_path / "outside", git=False).add({CLAUDE: "Private.\n"})
    (shelf.root / link).parent.mkdir(parents=True, exist_ok=True)
    (shelf.root / link).symlink_to(outside.root / link)
    before = outside.contents()
    assert "Private" not in repr(shelf.scan())
    assert f"Claude Code gets no skill: {CLAUDE} leads outside" in " ".join(outcome(shelf, TAKE)["notes"])
    assert outside.contents() == before


def test_folders_that_are_linked_together_share_one_copy(shelf):
    (shelf.root / ".claude").mkdir()
    (shelf.root / ".claude/skills").symlink_to("../.agents/skills")
    result = outcome(shelf, TAKE | {"hosts": ["claude", "codex"]})
    assert [file["path"] for file in result["files"] if "SKILL" in file["path"]] == [SHARED]
    assert shelf.read(CLAUDE) == skill.text()
    assert outcome(shelf)["files"] == []


def test_a_file_in_place_of_the_folder_is_named(shelf):
    assert ".claude is not a folder" in " ".join(outcome(shelf.add({".claude": ""}), TAKE)["notes"])


# Following it


def assert_fits(call, tool):
    most, most_options, width, required, optional = LIMITS[tool]
    assert list(call) == ["questions", "ids"]
    assert len(call["questions"]) == len(set(call["ids"])) <= most
    assert len({question["question"] for question in call["questions"]}) == len(call["ids"])
    for question in call["questions"]:
        assert required <= set(question) <= required | optional
        assert 0 < len(question["header"]) <= width
        assert re.fullmatch("[a-z0-9]+(_[a-z0-9]+)*", question.get("id", "none"))
        if question.get("type") != "text":
            assert 2 <= len({option["label"] for option in question["options"]}) == len(question["options"])
            assert len(question["options"]) <= most_options
            assert all(list(option) == ["label", "description"] and option["label"] for option in question["options"])


class Agent:
    """Runs the commands of the written skill and no others. `tool` is None for one that asks in plain text."""

    def __init__(self, project, tool, text):
        self.project, self.tool = project, tool
        commands = re.findall(r"`groundrules ([^`]+)`", text)
        self.task, self.verify, *commands = commands
        self.shaped, self.plain, self.diff, self.write, self.next, self.done_diff, self.done = commands
        self.empty = re.search(r"holding `([^`]+)`", text)[1]
        self.file = project.root.parent / "replies.json"

    def run(self, command, **values):
        values |= {"TOOL": self.tool, "ANSWERS": shlex.quote(str(self.file))}
        return self.project.run(*shlex.split(re.sub(r"\b[A-Z]+\b", lambda name: str(values[name[0]]), command)))

    def ask(self, flow, typed, pick=0):
        """The user types what `typed` has for the start of an id, and else picks. Gives each question as shown."""
        kept, shown = json.loads(self.empty), {}
        while True:
            self.file.write_text(json.dumps(kept))
            if not (questions := self._round(flow)):
                return shown
            for name, question in questions.items():
                assert name not in shown
                shown[name] = question
                words = next((text for start, text in typed.items() if name.startswith(start)), None)
                kept["answers"][name] = self._reply(question, words, pick)

    def confirm(self, diff, write, **values):
        before = self.project.contents()
        shown = self.run(diff, **values)
        assert (shown.code, self.project.contents()) == (0, before), shown.err + shown.out
        assert self.run(write, **values).code == 0
        after = self.project.contents()
        changed = {path: content for path, content in after.items() if content and content != before.get(path)}
        assert all(path in shown.out for path in changed)
        assert not [path for path, content in changed.items() if FILLER.search(content.decode())]
        return changed

    def interview(self, flow, typed, pick=0):
        shown = self.ask(flow, typed, pick)
        return shown, self.confirm(self.diff, self.write, FLOW=flow)

    def _round(self, flow):
        result = self.run(self.shaped if self.tool else self.plain, FLOW=flow)
        assert result.code == 0, result.err
        if not self.tool:
            return {question["id"]: question for stage in result.json["stages"] for question in stage["questions"]}
        assert_fits(result.json, self.tool)
        return dict(zip(result.json["ids"], result.json["questions"], strict=True))

    def _reply(self, question, words, pick):
        labels = [option["label"] for option in question.get("options", [])]
        if self.tool == "codex":
            return {"answers": ["None of the above", f"user_note: {words}"] if words else [labels[pick]]}
        return words or (labels[pick] if labels else None)


@pytest.fixture(params=[*LIMITS, None])
def agent(request, project, tmp_path):
    other = Project(tmp_path.resolve() / "other")
    outcome(other, TAKE)
    return Agent(project, request.param, other.read(CLAUDE))


def test_an_agent_follows_the_skill_from_init_to_done(agent, library):
    library.git("rm", "-q", "pyproject.toml", "uv.lock")  # so that proving a slice needs only a shell
    library.add({"scripts/test": "#!/bin/sh\nexit 0\n", ".github/workflows/ci.yml": workflow("./scripts/test")})
    agent.interview(
        "init", {"rules": "Loans are closed, never deleted", "done": "Tests pass, Diff re-read, No TODO is left"}
    )
    for line in ("Loans are closed, never deleted", "Re-read your whole diff", "Run the tests", "- No TODO is left\n"):
        assert line in library.read()

    shown, changed = agent.interview("plan ticket.md", {})
    [plan] = [path for path in changed if path.startswith(".wipnote")]
    assert "Describe reminders in README.md" in json.dumps(shown["slices"])
    assert library.run("validate", library.root / plan).code == 0
    agent.interview(f"gate {plan}", {})
    library.commit()

    brief = agent.run(agent.next)
    assert (brief.code, "overdue_loans" in brief.out) == (0, True), brief.err
    assert agent.run(agent.done_diff, N=1).code == 1
    library.add({"src/shelf/loans.py": "def overdue_loans(today=None):\n    return [today]\n"})
    assert list(agent.confirm(agent.done_diff, agent.done, N=1)) == [plan]
    assert yaml.safe_load(library.read(plan))["slices"][0]["execution_status"] == "done"


@pytest.mark.parametrize("flow", ["start", "start --from prd.md"])
def test_an_agent_follows_the_skill_through_a_kickoff(agent, project, flow):
    project.add({"prd.md": PRD} if "prd" in flow else {})
    agent.interview(flow, {"vision.pitch": PITCH})
    assert "lend" in project.read(".planning/ROADMAP.md").lower()


def test_an_agent_follows_the_skill_to_draft(agent, library):
    assert "ticket.md:7" in agent.run(agent.task, FLOW="plan ticket.md").out
    piece = {"title": "Remind", "files": ["src/shelf/cli.py", "gone.py"], "covers": ["ticket.md:1-12"]}
    (draft := library.root.parent / "draft.json").write_text(json.dumps({"slices": [piece]}))
    checked = agent.run(agent.verify, FLOW="plan ticket.md", DRAFT=draft).json["result"]["draft"]
    assert [each["subject"] for each in checked["rejected"]] == ["gone.py"]
    shown, changed = agent.interview(f"plan ticket.md --draft {draft}", {})
    assert "file: src/shelf/cli.py" in json.dumps(shown["slices"]) and b"title: Remind\n" in next(
        iter(changed.values())
    )


def test_an_agent_follows_the_skill_through_the_gate(agent, library):
    library.add({"a.md": CLASHING[0], "b.md": CLASHING[1]})
    shown, _ = agent.interview(
        "gate a.md b.md", {"verifiability": "A loan of 15 days ago is returned by `overdue_loans`"}
    )
    clash = json.dumps(next(question for name, question in shown.items() if name.startswith("coherence")))
    assert all(part in clash for part in ("BLOCKER", "a.md:3", "14 days", "b.md:3", "4 weeks"))
    assert library.run("gate", "a.md", "b.md").code == 0


@pytest.mark.parametrize("flow", ["init", "plan ticket.md"])
@pytest.mark.parametrize("agent", LIMITS, indirect=True)
def test_the_last_option_of_every_question_leaves_no_filler_in_a_file(agent, library, flow):
    shown, changed = agent.interview(flow, {}, pick=-1)
    assert shown
    assert changed


@pytest.mark.parametrize("agent", ["codex"], indirect=True)
def test_the_gates_last_pass_is_carried_whole_over_several_calls(agent, library):
    steps = "".join(f"- Change `{name}`.\n" for name in ("fetch_people", "send_note", "count_fines", "list_late"))
    steps += "- Add a dependency on requests.\n"
    library.add({"a.md": f"{CLASHING[0]}\n## Steps\n{steps}", "b.md": CLASHING[1]})
    library.add({"AGENTS.md": "# Rules\n\n- Never add dependencies.\n"})
    for _ in range(2):
        first = library.run("questions", "gate", "a.md", "b.md").json["stages"][0]["questions"][0]
        library.run("gate", "a.md", "b.md", answers={first["id"]: first["options"][1]["key"]})
    [stage] = library.run("questions", "gate", "a.md", "b.md").json["stages"]
    assert "last" in stage["title"]
    assert len(stage["questions"]) > 3
    assert list(agent.ask("gate a.md b.md", {})) == [question["id"] for question in stage["questions"]]


def test_the_flag_stands_before_or_after_the_flow(shelf):
    after = shelf.run("questions", "init", "--for", "codex").json
    assert after["ids"]
    assert after == shelf.run("questions", "--for", "codex", "init").json
    assert shelf.run("questions", "init", "--for", "aider").code == 2
    over = shelf.run("questions", "init", "--for", "codex", answers=shelf.interview("init")[1])
    assert over.json == {"questions": [], "ids": []}


# Shapes and replies

WAYS = (
    Option("a", "Red, then green"),
    Option("b", "Red"),
    Option("c", "Twin", "the first"),
    Option("d", "Twin", "the second"),
    Option("e", "Split on \\n"),
    Option("f", "Blue", recommended=True),
)
MANY = Question("many", "Incomprehensibilities", "Which?", "multi", WAYS, "another")
ONE = Question("one", "A header of several words", "Which?", "single", WAYS[:2], "another")
TEXT = Question("text", "Text", "What?", "text", placeholder="words")
KEEP = Option("keep", "Keep them, all", recommended=True)
ROWS = Question("rows", "Rows", "So?", "list", (KEEP,), "a row", known=Answer(items=(Item("1", "Old"),)), nests=True)


def read(question, value, wrap=lambda answers: answers):
    entries = answers_file.parse(json.dumps(wrap({question.id: value})).encode(), "a.json")
    [(name, given)] = entries.items()
    return answers_file.match(name, given, question, [], "a.json")


@pytest.mark.parametrize("tool", LIMITS)
def test_every_option_is_shown_or_named_and_finds_its_way_back(tool):
    call = ask_tools.call(Round("r", "R", (MANY, TEXT, ROWS, ONE, TEXT)), ask_tools.TOOLS[tool])
    assert_fits(call, tool)
    many, text, rows = call["questions"][:3]
    names = [option["label"] for option in many["options"]] + re.findall(r"(?m)^- (.+?)(?: — |$)", many["question"])
    assert names[0] == "Blue (Recommended)"
    assert [read(MANY, name).keys for name in names] == [(key,) for key in "fabcde"]
    assert read(MANY, ", ".join(names)) == Answer(tuple("abcdef"))
    assert many["header"].endswith("…")
    assert "Incomprehensibilities" in many["question"]
    assert ("with commas" in many["question"]) == (tool == "codex")
    assert all(read(TEXT, option["label"]).skipped for option in text.get("options", []))
    assert "1. Old" in rows["question"]
    assert {read(ROWS, option["label"]) for option in rows["options"]} == {Answer(("keep",))}


@pytest.mark.parametrize(
    ("question", "reply", "keys", "text"),
    [
        (MANY, "Red, then green, Blue (Recommended), teal, or cyan", "af", "teal, or cyan"),
        (MANY, "Red, Skip", "b", ""),
        (MANY, "b, but only at night", "", "b, but only at night"),
        (MANY, {"answers": ["None of the above", "user_note: red, blue"]}, "bf", ""),
        (ONE, "Red, unless it rains", "", "Red, unless it rains"),
        (ONE, {"answers": ["Red", "user_note: darker"]}, "b", "darker"),
        (ONE, {"answers": ["None of the above"]}, "", ""),
        (ONE, {"answers": []}, "", ""),
        (TEXT, "skip", "", ""),
        (TEXT, "Skip the slow tests, Not sure yet why", "", "Skip the slow tests, Not sure yet why"),
        (TEXT, "Use uv (Recommended)", "", "Use uv (Recommended)"),
        (TEXT, {"answers": ["Skip", "user_note: Go, 1.22"]}, "", "Go, 1.22"),
    ],
)
def test_a_reply_is_taken_as_it_came(question, reply, keys, text):
    assert read(question, reply) == Answer(tuple(keys), text)


def test_rows_typed_under_other_take_the_place_of_the_old():
    answer = read(ROWS, {"answers": ["None of the above", "user_note: First\nSecond"]})
    assert [row.text for row in answer.items] == ["First", "Second"]


@pytest.mark.parametrize("envelope", [lambda result: result, lambda result: {"ok": True, "result": result}])
def test_the_output_of_ask_is_an_answers_file(envelope):
    def wrap(answers):
        return envelope({"answers": answers, "decisions_notes": "**Decisions:** ..."})

    assert read(MANY, ["a", "Blue", "teal"], wrap) == Answer(("a", "f"), "teal")
    assert read(MANY, True, wrap) == Answer(("f",))
    assert read(MANY, False, wrap) == read(MANY, None, wrap) == Answer()
    assert read(ONE, "teal", wrap) == Answer(text="teal")
    with pytest.raises(FileError, match=r"a\.json:1: one: 'teal' is not an option"):
        read(ONE, "teal")
