"""New lines join the user's own sections, and neither contradict nor repeat an instruction file."""

import pytest

from groundrules.flows.init.merge import merge
from groundrules.model.document import Line, Section
from support import package_json

INSTALL, TEST, STEP = Line("- Install", "command.install"), Line("- Test", "command.test"), Line("- Step", "setup.env")


def draft(**lines):
    sections = (
        Section(Line(f"## {key.capitalize()}", f"heading.{key}"), tuple(lines.get(key, ())), f"## More {key}")
        for key in ("setup", "commands", "map", "recipes", "rules", "guides", "finish")
    )
    return [Section(Line("# Title", "title"), ()), *sections]


def settled(text, written, sections):
    """Merge, and see that a second merge changes nothing."""
    first = merge("f", text, written, sections)
    second = merge("f", first.text, first.written, sections)
    assert (second.text, second.written) == (first.text, first.written)
    return first


@pytest.mark.parametrize(
    ("key", "heading"),
    [
        ("setup", "Getting started"),
        ("commands", "🛠 Useful Commands"),
        ("commands", "Build, Test & Lint Commands"),
        ("map", "Project structure"),
        ("recipes", "Common tasks"),
        ("rules", "Code conventions"),
        ("guides", "Further reading"),
        ("finish", "Before committing"),
    ],
)
def test_a_line_joins_the_section_on_its_subject_with_its_bullet(key, heading):
    text = f"# Mine\n\n## {heading}\n\n* One,\n  wrapped\n\n## Other\n\nText.\n"
    assert settled(text, {}, draft(**{key: [TEST]})).text == text.replace("wrapped\n", "wrapped\n* Test\n")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("```\nmake\n```\n\n---\n", "```\nmake\n```\n\n- Test\n\n---\n"),
        ("Never:\n\n- guess\n", "- Test\n\nNever:\n\n- guess\n"),
        ("1. First\n", "1. First\n\n- Test\n"),
        ("### Web\n\n- a\n", "- Test\n\n### Web\n\n- a\n"),
        ("- a\n\n<!-- BEGIN x -->\n- b\n<!-- END x -->\n", "- a\n- Test\n\n<!-- BEGIN x -->\n- b\n<!-- END x -->\n"),
    ],
)
def test_a_line_is_put_where_it_keeps_its_sense(body, expected):
    around = "## Commands\n\n{}\n## Other\n\nText.\n"
    assert settled(around.format(body), {}, draft(commands=[TEST])).text == around.format(expected)


def test_a_section_about_one_part_of_the_project_is_not_joined():
    text = "# Mine\n\n## Frontend\n\n### Useful commands\n\n- a\n"
    assert settled(text, {}, draft(commands=[TEST])).text == f"{text}\n## Commands\n\n- Test\n"


def test_a_joined_line_is_refreshed_in_its_bullet_and_leaves_no_trace():
    text = "## Commands\r\n\r\n+ Mine\r\n"
    first = settled(text, {}, draft(commands=[TEST]))
    second = settled(first.text, first.written, draft(commands=[Line("- Other", TEST.slot)]))
    assert second.text == f"{text}+ Other\r\n"
    assert settled(second.text, second.written, draft()).text == text


def test_a_line_follows_its_slot_to_another_section_and_back():
    old, new = draft(commands=[INSTALL, TEST]), draft(setup=[STEP, INSTALL], commands=[TEST])
    first = settled("", {}, old)
    second = settled(first.text, first.written, new)
    assert second.text == merge("f", "", {}, new).text
    assert settled(second.text, second.written, old).text == first.text


def test_an_edited_line_does_not_come_back_in_the_other_section():
    first = settled("", {}, draft(commands=[INSTALL, TEST]))
    edited = first.text.replace("- Install", "- Install my way")
    text = settled(edited, first.written, draft(setup=[STEP, INSTALL], commands=[TEST])).text
    assert text == edited.replace("## Commands", "## Setup\n\n- Step\n\n## Commands")


def test_a_line_that_the_user_moved_stays_there():
    sections = draft(commands=[TEST], rules=[STEP])
    moved = settled("", {}, sections)
    text = "# Title\n\n## Commands\n\n- Test\n- Step\n"
    assert settled(f"{text}\n## Rules\n", moved.written, sections).text == text


@pytest.mark.parametrize(
    "theirs",
    [
        "- **Type check**: `./x types`",
        "| Type check | `frob types` |",
        "- `frob types` - Run the type checker",
        "```sh\n# Check types\nfrob\n```",
        "```sh\nfrob  # type-check\n```",
        "## Type checking\n\nRun `frob --all` first.",
    ],
)
def test_a_role_that_the_user_names_gets_no_second_command(shelf, theirs):
    text = shelf.add({"AGENTS.md": f"# Notes\n\n{theirs}\n", "x": ""}).init()
    assert "- Type check: `uv run" not in text and "- Test: `uv run pytest`" in text


def test_a_name_under_a_heading_is_no_command(shelf):
    assert "- Test: `uv run pytest`" in shelf.add({"AGENTS.md": "## Testing\n\nUse `TestCase` and `a = 1`.\n"}).init()


@pytest.mark.parametrize("agents", [{}, {"AGENTS.md": "Use tabs. See [CLAUDE.md](CLAUDE.md).\n"}])
def test_the_commands_of_claude_md_get_no_rival_and_check_passes(shelf, agents):
    text = shelf.add({"CLAUDE.md": "## Running tests\n\n```sh\nfrob exec web suite\n```\n"} | agents).init()
    commands = text.partition("## Before you finish")[0]
    assert "pytest" not in commands and "uv sync" not in commands and "- Lint: " in commands
    assert shelf.run("check").code == 0


def test_a_package_gets_a_file_only_for_a_command_of_its_own(project):
    files = {f"apps/{name}/package.json": package_json(lint="eslint .") for name in ("web", "cli")}
    files["apps/api/package.json"] = package_json(lint="eslint .", test="jest")
    project.add(files | {"package.json": '{"workspaces": ["apps/*"]}'}).init({"scope": "packages"})
    assert [path.parent.name for path in project.root.glob("apps/*/AGENTS.md")] == ["api"]


def test_the_split_layout_has_rules_only_for_documents_that_exist(shelf):
    shelf.init(None, "--layout", "split")
    assert "SRS" not in shelf.read("documents/AGENTS.md")
    shelf.add({"documents/requirements.md": "# SRS\n"}).init()
    assert "## SRS Format" in shelf.read("documents/AGENTS.md") and "SDS" not in shelf.read("documents/AGENTS.md")


def test_set_up_stays_in_the_root_of_the_split_layout(shelf):
    shelf.add({"AGENTS.md": "# Notes\n\n## Setup\n\n```sh\nuv sync\n```\n"})
    text = shelf.init({"environment": "Start the mail catcher"}, "--layout", "split")
    assert "## Setup\n\n```sh\nuv sync\n```\n\n- First: Start the mail catcher\n" in text


CI = "on: pull_request\njobs:\n  a:\n    steps:\n      - run: npm run lint\n      - run: npx knip\n"
CHECKED = {
    "package.json": '{"scripts": {"lint": "eslint ."}, "devDependencies": {"knip": "5"}}',
    ".github/workflows/ci.yml": CI,
}


def test_a_persons_file_gets_the_checks_on_one_line(project):
    text = project.add(CHECKED | {"AGENTS.md": "# Mine\n\nBe brief.\n"}).init()
    assert [line for line in text.splitlines() if "Must" in line] == [
        "- Must pass, as in CI: `npm run lint` and `npx knip`"
    ]


def test_a_check_that_a_linked_file_names_is_not_repeated(project):
    text = project.add(CHECKED | {"CLAUDE.md": "# Mine\n\nRun `npx knip` before a commit.\n"}).init()
    assert "(CLAUDE.md)" in text and "knip" not in text
