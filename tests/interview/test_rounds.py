"""Which questions a repository gets."""

import pytest

from support import Project, package_json, workflow

NODE = {"package.json": package_json(test="jest"), "README.md": "# shop\n\nA shop for rare books.\n"}
CI = {".github/workflows/ci.yml": workflow("npm test")}
MUST = {"CONTRIBUTING.md": "Prices must be whole cents.\n"}
LONG_NOTES = "".join(f"Note {number}.\n" for number in range(20))


@pytest.mark.parametrize(
    ("files", "headers"),
    [
        ({}, ["Stack", "Commands", "Purpose", "Priorities"]),
        ({"README.md": "# x\n\nA shop for rare books.\n"}, ["Stack", "Commands", "Priorities"]),
        (NODE, ["Done", "Rules", "Isolation"]),
        (NODE | CI, ["Rules", "Isolation"]),
        (NODE | CI | {"db/migrate/1.sql": ""}, ["Sensitive", "Rules", "Isolation"]),
        (NODE | CI | {"benchmarks/run.js": ""}, ["Performance", "Rules", "Isolation"]),
        (NODE | CI | {"compose.yaml": ""}, ["Environment", "Rules", "Isolation"]),
        (NODE | MUST | {"deploy/a.yaml": "", "perf/a.js": ""}, ["Rules", "Sensitive", "Done", "Performance"]),
        ({"package.json": package_json()}, ["Purpose", "Verify", "Rules", "Isolation"]),
        ({"main.c": ""}, ["Isolation", "Verify", "Done", "External changes"]),
        (NODE | {"AGENTS.md": "Use tabs.\n"}, ["Existing file", "Rules"]),
        (NODE | {"AGENTS.md": "Keep old migrations.\n", "db/migrate/1.sql": ""}, ["Existing file", "Rules"]),
        (NODE | {"AGENTS.md": LONG_NOTES}, ["Existing file", "Preserve", "Rules"]),
        (NODE | {"CLAUDE.md": "Use tabs.\n"}, ["Related docs", "Done", "Rules", "Isolation"]),
        (NODE | {"CLAUDE.md": "@AGENTS.md\n"}, ["Done", "Rules", "Isolation"]),
        (NODE | {"AGENTS.override.md": "Use tabs.\n"}, ["Target", "Existing file", "Rules"]),
        (NODE | {"yarn.lock": "", "package-lock.json": ""}, ["Package manager", "Done", "Rules", "Isolation"]),
    ],
)
def test_the_first_round_is_the_set_for_the_state(project, files, headers):
    assert list(project.add(files).questions()) == headers


def test_what_the_guide_settles_is_not_asked(project):
    guide = "# Contributing\n\nCreate a branch. Make sure the tests pass.\n\n## Code style\n\nShort names.\n"
    project.add(NODE | {"CONTRIBUTING.md": guide})
    assert list(project.questions()) == []
    assert "[CONTRIBUTING.md](CONTRIBUTING.md#code-style)" in project.init()


def test_ci_and_a_history_of_pull_requests_leave_only_the_rules(shelf):
    assert list(shelf.questions()) == ["Rules"]


def test_a_question_that_the_team_changed_is_asked(asking):
    assert list(asking.questions()) == ["Priorities", "Done", "Rules", "Isolation"]


def test_isolation_is_not_asked_without_git(tmp_path):
    assert "Isolation" not in Project(tmp_path / "plain", git=False).add(NODE).questions()


def test_ci_settles_two_lockfiles(project):
    project.add(NODE | {"yarn.lock": "", "package-lock.json": "", ".github/workflows/ci.yml": workflow("npm ci")})
    assert "Package manager" not in project.questions()
    assert project.commands()["test"] == "npm test"


def test_the_chosen_package_manager_words_the_commands(project):
    text = project.add(NODE | {"yarn.lock": "", "package-lock.json": ""}).init({"package_manager": "npm"})
    assert "`npm ci`" in text and "`npm test`" in text and "Use npm, not yarn." in text
    assert "yarn test" not in text


def test_unsettled_lockfiles_give_a_stated_assumption_and_no_install_command(project):
    result = project.add(NODE | {"yarn.lock": "", "package-lock.json": ""}).run("init", "--yes")
    assert "Commands assume yarn" in result.err
    assert "Install" not in project.read()


def test_options_are_filled_and_recommended_from_evidence(asking):
    questions = asking.questions()
    assert questions["Done"]["recommended"] == ["tests", "static"]
    assert questions["Done"]["options"][0]["description"] == "uv run pytest"
    assert ".github/workflows/ci.yml:9" in questions["Done"]["evidence"]
    assert questions["Isolation"]["options"][0]["key"] == "branch"
    assert questions["Priorities"]["recommended"] == []


def test_answering_shortens_the_round_and_never_refills_it(asking):
    assert list(asking.questions({"done": ["tests"], "rules": None})) == ["Priorities", "Isolation"]
    everything = {"done": "tests", "rules": "", "priorities": False, "isolation": "branch"}
    assert asking.run("questions", "init", answers=everything).json == {"stages": []}


def test_a_follow_up_comes_only_from_an_ambiguous_answer(project):
    project.add(NODE | {"AGENTS.md": "Use tabs.\n"})
    first = {"priorities": None, "rules": None, "sensitive": None}
    assert project.questions(first | {"existing_file": "append"}) == {}
    assert list(project.questions(first | {"existing_file": "rewrite"})) == ["Preserve"]


def test_an_answer_is_never_asked_for_again_but_an_assumption_is(asking):
    asking.init({"isolation": "direct", "rules": None})
    assert list(asking.questions()) == ["Priorities", "Done"]


def test_an_answer_lapses_with_the_evidence_it_rested_on(project):
    project.add(NODE | {"package.json": package_json()})
    assert "No command verifies" in project.init({"verify": "none"})
    text = project.add(NODE).init()
    assert "No command verifies" not in text and "`npm test`" in text
