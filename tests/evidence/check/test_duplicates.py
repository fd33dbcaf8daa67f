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


def test_a_nested_file_that_repeats_the_one_above_is_found(project):
    files = {"AGENTS.md": RULE, "web/AGENTS.md": RULE}
    assert duplicates(project, files) == ([("web/AGENTS.md", "keep it in AGENTS.md only")], [])


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": RULE, "CLAUDE.md": "Be brief.\n", "web/CLAUDE.md": RULE},
        {".claude/rules/money.md": RULE, ".cursor/rules/money.mdc": f"---\nalwaysApply: true\n---\n{RULE}"},
    ],
)
def test_a_copy_that_is_one_agents_only_one_is_no_finding(project, files):
    assert duplicates(project, files)[0] == []


def test_an_exact_copy_in_a_subfolder_is_only_noted(project):
    found, notes = duplicates(project, {"web/AGENTS.md": RULE, "web/CLAUDE.md": RULE})
    assert (found, len(notes)) == ([], 1)


def test_one_line_of_many_is_only_noted(project):
    own = "".join(f"- Rule {number} holds for the web pages alone.\n" for number in range(20))
    found, notes = duplicates(project, {"AGENTS.md": RULE, "web/AGENTS.md": f"{own}\n{RULE}"})
    assert (found, len(notes)) == ([], 1)


def kinds(project, files):
    return [each["kind"] for each in project.add(files).run("check", "--json").json["result"]["findings"]]


def test_a_copy_of_agents_md_is_one_finding(project):
    rules = f"{RULE}\nEvery loan has a due date and a reader.\n"
    assert kinds(project, {"AGENTS.md": f"# AGENTS\n\n{rules}", "CLAUDE.md": f"# CLAUDE\n\n{rules}"}) == ["duplicate"]


def test_an_agents_md_that_only_leads_to_claude_md_is_no_finding(project):
    assert kinds(project, {"AGENTS.md": "Read `./CLAUDE.md`.\n", "CLAUDE.md": RULE}) == []


def test_the_fix_for_zed_works_and_takes_nothing_from_copilot(project):
    project.add({"AGENTS.md": RULE, ".github/copilot-instructions.md": "See AGENTS.md.\n"})
    assert "Fix: add a link named .rules to AGENTS.md" in project.run("check").out
    (project.root / ".rules").symlink_to("AGENTS.md")
    assert kinds(project, {}) == []


def test_linked_rules_for_different_paths_are_no_duplicates(project):
    (project.root / ".claude/rules").mkdir(parents=True)
    for name in ("api", "web"):
        project.add(
            {
                f"docs/{name}.md": f"---\npaths: [{name}/**]\n---\n{RULE}\nEvery loan has a due date and a reader.\n",
                f"{name}/a.py": "",
            }
        )
        (project.root / f".claude/rules/{name}.md").symlink_to(f"../../docs/{name}.md")
    assert kinds(project, {}) == []


@pytest.mark.parametrize(("count", "expected"), [(20, []), (21, ["duplicate"])])
def test_less_than_most_of_a_file_is_a_reminder(project, count, expected):
    def rules(area, number):
        return "".join(f"- Rule {each} holds for {area}, with no exception.\n" for each in range(number))

    shared = rules("all", count)
    assert (
        kinds(project, {"AGENTS.md": rules("Go", 20) + shared, "web/AGENTS.md": rules("CSS", 20) + shared}) == expected
    )


def test_a_copy_that_hides_the_rest_of_agents_md_is_one_finding(project):
    rules = f"{RULE}\nEvery loan has a due date and a reader.\n"
    assert kinds(project, {"AGENTS.md": f"{rules}\nNo fine is ever more than the price.\n", "CLAUDE.md": rules}) == [
        "shadowed"
    ]


def test_a_nested_agents_md_may_lead_to_the_claude_md_beside_it(project):
    pointer = "Use CLAUDE.md in this folder as the rules for it.\n"
    files = {"AGENTS.md": pointer, "CLAUDE.md": RULE, "web/AGENTS.md": pointer, "web/CLAUDE.md": "Use tabs.\n"}
    assert kinds(project, files) == []


def test_the_only_file_that_copilot_reads_in_some_editors_keeps_its_copy(project):
    found, notes = duplicates(project, {"AGENTS.md": RULE, ".github/copilot-instructions.md": RULE})
    assert (found, notes) == ([], [".github/copilot-instructions.md:1: 1 line also in AGENTS.md:1."])


def test_a_block_that_a_tool_keeps_in_both_files_is_no_duplicate(project):
    block = f"<!-- tracker:start -->\n\n{RULE}\n<!-- tracker:end -->\n"
    assert duplicates(project, {"AGENTS.md": block, "CLAUDE.md": f"@AGENTS.md\n\n{block}"}) == ([], [])
