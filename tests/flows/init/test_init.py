"""`groundrules init` without a screen."""

import os
import subprocess

import pytest

from support import RECORD, Project, package_json

SHELF_FILE = """\
# shelf

Keeps track of the books you lend.

## Commands

- Install: `uv sync`
- Test: `uv run pytest`
- One test: `uv run pytest <file>::<name>`
- Lint: `uv run ruff check .`
- Format: `uv run ruff format .`
- Type check: `uv run mypy src`

## Workflow

- Write commit messages as Conventional Commits: `type(scope): summary`.

## Before you finish

- Must pass, as in CI: `uv run ruff check .`, `uv run mypy src` and `uv run pytest`
"""


def test_it_writes_what_the_evidence_supports(shelf):
    assert shelf.init() == SHELF_FILE


def test_gaps_become_recorded_assumptions(shelf):
    result = shelf.run("init", "--yes", "--json").json
    assumed = {entry["id"]: entry["assumed"] for entry in result["result"]["assumptions"]}
    assert assumed == {"rules": None}
    assert "assumed: true" in shelf.read(RECORD)
    assert str(shelf.root) not in shelf.read(RECORD)


@pytest.mark.parametrize("flags", [[], ["--dry-run"], ["--dry-run", "--yes"], ["--no-input"]])
def test_nothing_is_written_without_confirmation(shelf, flags):
    before = shelf.contents()
    result = shelf.run("init", *flags)
    assert (result.code, shelf.contents()) == (0, before)
    assert "+- Test: `uv run pytest`" in result.out
    assert ("--yes" in result.err) == ("--dry-run" not in flags)


@pytest.mark.parametrize("existing", [None, b"# Notes\r\n\r\nMine."])
def test_the_dry_run_diff_is_what_gets_written(shelf, existing):
    shelf.add({"AGENTS.md": existing} if existing else {})
    diff = shelf.run("init", "--dry-run").out
    shelf.init()
    written = shelf.contents()
    shelf.run("undo", "--yes")
    subprocess.run(["git", "apply", "--whitespace=nowarn"], cwd=shelf.root, input=diff.encode(), check=True)
    assert shelf.contents() == written


def test_a_second_run_changes_no_byte(shelf):
    shelf.init({"rules": "Loans are never deleted."})
    before = shelf.contents()
    assert shelf.run("init", "--yes", "--json").json["result"]["files"] == []
    assert shelf.contents() == before


def test_a_teammate_gets_the_same_file_without_being_asked(shelf, tmp_path):
    shelf.init({"rules": "Loans are never deleted.", "done": "review", "isolation": "direct", "priorities": None})
    shelf.commit("docs: add instructions")
    shelf.git("clone", "-q", ".", tmp_path / "copy")
    clone = Project(tmp_path / "copy", git=False)
    assert clone.questions() == {}
    assert clone.run("init", "--dry-run").out == ""


def test_an_empty_repository_gets_a_file_that_says_so(project):
    assert project.init() == "# AGENTS.md\n\nThis repository has no code yet.\n"


def test_an_empty_repository_takes_the_planned_stack_and_commands(project):
    text = project.init({"stack": "Go 1.24", "purpose": "Lends books.", "commands": "test: go test ./...\nnone yet"})
    assert "Stack: Go 1.24" in text and "- Test: `go test ./...`" in text and "none yet" not in text


def test_only_commands_that_exist_are_written(project):
    project.add({"go.mod": "module example.org/app\n", "cmd/app/main.go": "", "Makefile": "check:\n\t./verify\n"})
    text = project.init()
    assert "`make check`" in text
    assert "make test" not in text and "go test" not in text


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        ({"commits": "plain"}, "- Write plain commit messages that say what changed, with no type prefix."),
        ({"external_changes": "Only after asking"}, "- Ask before you add a dependency or use the network."),
        ({"release": "maintainer"}, "- Maintainers make the releases: do not bump versions, tag or publish."),
        ({"sensitive": "migrations/"}, "- Off limits: `migrations/`"),
        ({"isolation": "Stack changes with git-spice"}, "- Stack changes with git-spice"),
        ({"verify": "just verify"}, "- Verify the change with `just verify`."),
        ({"done": ["docs"]}, "- Update the docs and `CHANGELOG.md` when behaviour changes."),
        ({"rules": "Keep app/[slug]/page.tsx and [/api] {as} is"}, "- Keep app/[slug]/page.tsx and [/api] {as} is"),
        ({"rules": "a\n# b\n<!-- c"}, "- a\n- \\# b\n- \\<!-- c"),
        ({"rules": "a \x1b[31mred\x08"}, "- a red\\x08"),
        ({"finish": "用户登录 🚀"}, "- 用户登录 🚀"),
    ],
)
def test_an_answer_becomes_its_line(shelf, answers, line):
    assert f"\n{line}\n" in shelf.init(answers)
    assert shelf.run("init", "--dry-run").out == ""


def test_an_answer_replaces_the_fact_that_it_is_about(shelf):
    assert "Conventional" not in shelf.init({"commits": "plain"})


def test_a_changed_answer_replaces_its_line(shelf):
    shelf.init({"isolation": "worktree"})
    text = shelf.init({"isolation": "direct"})
    assert "Commit directly" in text and "worktree" not in text


@pytest.mark.parametrize("original", ["# Notes\n\nNever edit vendor/.\n", "\ufeff# Notes\r\n\r\nMine.", "Mine\n\n\n"])
def test_an_existing_file_is_appended_to_in_its_own_line_endings(shelf, original):
    text = shelf.add({"AGENTS.md": original.encode()}).init()
    assert text.startswith(original) and "- Test: `uv run pytest`" in text
    assert text.count("\r\n") == (text.count("\n") if "\r" in original else 0)
    assert "# shelf" not in text


def test_what_an_existing_file_says_is_not_added_again(shelf):
    text = shelf.add({"AGENTS.md": "## Commands\n\nRun `uv run pytest -x`.\n\n## Style\n\nTabs.\n"}).init()
    assert text.count("pytest") == 1 and "`uv run pytest -x`.\n\n- Lint: " in text


def test_a_line_that_the_user_edited_or_deleted_stays_so(shelf):
    edited = shelf.init().replace("`uv sync`", "`uv sync --frozen`").replace("- Lint: `uv run ruff check .`\n", "")
    assert shelf.add({"AGENTS.md": edited}).init() == edited


def test_an_override_is_written_instead_of_a_hidden_file(shelf):
    shelf.add({"AGENTS.override.md": "Mine.\n"}).run("init", "--yes")
    assert "uv run pytest" in shelf.read("AGENTS.override.md")
    assert not (shelf.root / "AGENTS.md").exists()


def test_a_file_that_is_not_utf8_is_named_and_left_alone(shelf):
    before = shelf.add({"AGENTS.md": "# Notes\n\ncafé\n".encode("cp1252")}).contents()
    result = shelf.run("init", "--yes")
    assert result.code == 1 and "AGENTS.md:3: not UTF-8" in result.err
    assert shelf.contents() == before


def test_nothing_is_written_through_a_link_that_leaves_the_repository(shelf, tmp_path):
    (outside := tmp_path / "scratch.md").write_text("Theirs.\n")
    os.symlink(outside, shelf.root / "AGENTS.md")
    result = shelf.run("init", "--yes")
    assert result.code == 1 and "outside the repository" in result.err
    assert outside.read_text() == "Theirs.\n"


def test_a_subfolder_works_on_the_repository_and_shows_the_target(project):
    project.add({"AGENTS.md": "Root rule.\n", "services/api/package.json": package_json(test="jest")})
    result = project.run("init", "--dry-run", folder="services/api")
    assert "+++ b/AGENTS.md" in result.out
    assert "In `services/api/`: install `npm install`, test `npm test`" in result.out


@pytest.mark.parametrize(
    ("record", "cause"),
    [("version: 2\n", ":1: written by a newer"), ("version: 1\nanswers: [\n", "not valid YAML"), ("- a\n", "keys")],
)
def test_a_record_that_cannot_be_read_is_named_and_kept(shelf, record, cause):
    result = shelf.add({RECORD: record}).run("init", "--yes")
    assert result.code == 2 and RECORD in result.err and cause in result.err
    assert shelf.read(RECORD) == record
