"""A repeated line is reported only where one agent gets it twice, and no fix takes it from an agent."""

import pytest

RULE = "Every price is an integer number of cents.\n"


def duplicates(project, files):
    result = project.add(files).run("check", "--json").json["result"]
    found = [(each["file"], each["fix"]) for each in result["findings"] if each["kind"] == "duplicate"]
    return found, [note for note in result["notes"] if "also in" in note]


def test_copies_for_different_agents_are_no_duplicates(project):
    assert duplicates(project, {".cursorrules": RULE, ".github/copilot-instructions.md": RULE}) == ([], [])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"AGENTS.md": RULE, "CLAUDE.md": f"@AGENTS.md\n\n{RULE}"}, ("CLAUDE.md", "keep it in AGENTS.md only")),
        (
            {"AGENTS.md": RULE, "CLAUDE.md": RULE},
            ("CLAUDE.md", "keep it in AGENTS.md only, and add the line `@AGENTS.md` for Claude Code"),
        ),
        (
            {"AGENTS.md": RULE, ".claude/CLAUDE.md": RULE},
            (".claude/CLAUDE.md", "keep it in AGENTS.md only, and add the line `@../AGENTS.md` for Claude Code"),
        ),
        (
            {"CLAUDE.md": RULE, ".cursor/rules/money.mdc": RULE},
            (".cursor/rules/money.mdc", "keep it in CLAUDE.md only"),
        ),
    ],
)
def test_the_fix_leaves_every_agent_a_copy(project, files, expected):
    assert duplicates(project, files) == ([expected], [])


def test_copies_that_other_agents_need_are_only_noted(project):
    assert duplicates(project, {".cursorrules": RULE, "CLAUDE.md": RULE}) == (
        [],
        ["CLAUDE.md:1: 1 line also in .cursorrules:1."],
    )


def test_the_files_of_two_folders_are_no_duplicates(project):
    assert duplicates(project, {".github/AGENTS.md": RULE, "web/AGENTS.md": RULE}) == ([], [])


def test_a_nested_file_needs_no_import_of_the_one_above(project):
    files = {"AGENTS.md": RULE, "CLAUDE.md": "Be brief.\n", "web/AGENTS.md": RULE}
    assert duplicates(project, files) == ([("web/AGENTS.md", "keep it in AGENTS.md only")], [])


def test_an_exact_copy_in_a_subfolder_is_only_noted(project):
    found, notes = duplicates(project, {"web/AGENTS.md": RULE, "web/CLAUDE.md": RULE})
    assert (found, len(notes)) == ([], 1)


def test_one_line_of_many_is_only_noted(project):
    own = "".join(f"- Rule {number} holds for the web pages alone.\n" for number in range(20))
    found, notes = duplicates(project, {"AGENTS.md": RULE, "web/AGENTS.md": f"{own}\n{RULE}"})
    assert (found, len(notes)) == ([], 1)
