"""One cause is one finding, and each of its places has its own fix."""


def causes(project, files):
    findings = project.add(files).run("check", "--json").json["result"]["findings"]
    return [(each["message"], [place["fix"] for place in each["places"]]) for each in findings]


def test_the_dead_entries_of_a_diagram_are_one_finding(project):
    diagram = "```\nsrc/\n├── books.py\n├── fines.py\n├── loans.py\n└── readers.py\n```\n"
    assert causes(project, {"src/books.py": "", "src/loans.py": "", "AGENTS.md": diagram}) == [
        ("The diagram at AGENTS.md:2 has paths that do not exist.", ["remove the line"] * 2)
    ]


def test_links_from_the_wrong_folder_get_the_right_way(project):
    text = "See [one](../../docs/a.md) and [two](../docs/b.md).\n"
    assert causes(project, {"docs/a.md": "", "docs/b.md": "", "a/b/c/AGENTS.md": text}) == [
        ("These links start from the wrong folder.", ["link to ../../../docs/a.md", "link to ../../../docs/b.md"])
    ]


def test_a_near_spelling_is_a_better_guess_than_a_namesake(project):
    files = {"src/forms/invoice.ts": "", "src/routes/invoices.ts": "", "AGENTS.md": "See `src/forms/invoices.ts`.\n"}
    assert causes(project, files)[0][1] == ["perhaps src/forms/invoice.ts is meant"]


def test_loose_skills_are_one_finding(project):
    files = {f".claude/skills/{name}.md": f"---\ndescription: {name}\n---\n" for name in ("ship", "test.instructions")}
    [(_, fixes)] = causes(project, files)
    assert fixes == ["move it to .claude/skills/ship/SKILL.md", "move it to .claude/skills/test/SKILL.md"]


def test_a_task_that_shares_no_word_is_no_successor(project):
    assert causes(project, {"Makefile": "all:\n\ttrue\n", "AGENTS.md": "Run `make ci` first.\n"})[0][1] == [None]


def test_a_package_that_was_renamed_is_found_by_its_folder_and_not_by_its_scope(project):
    names = {"cli": "shelf", "config": "@shelf/config"}
    files = {f"packages/{folder}/package.json": f'{{"name": "{name}"}}' for folder, name in names.items()}
    text = "Run `pnpm --filter @shelf/cli exec ls` and `pnpm --filter @shelf/core exec ls`.\n"
    found = causes(project, files | {"package.json": "{}", "AGENTS.md": text})
    assert [fixes for _, fixes in found] == [["use `pnpm --filter shelf exec ls`"], [None]]


def test_a_rule_that_is_never_loaded_is_one_finding_whatever_it_says(project):
    [(message, _)] = causes(project, {"src/a.py": "", ".cursor/rules/style.md": "Read `src/gone.py`.\n"})
    assert message.startswith("Cursor loads only the files")


def test_skills_with_bad_names_are_one_finding(project):
    names = {"ship": "Ship It", "_audit": "_audit"}
    files = {f".agents/skills/{at}/SKILL.md": f"---\nname: {name}\ndescription: A\n---\n" for at, name in names.items()}
    assert causes(project, files) == [
        (
            "The names of these skills break the format of skills.",
            ["rename the skill and its folder", "say `name: ship`"],
        )
    ]


def test_the_copies_that_drifted_from_one_folder_are_one_finding(project):
    rule = "- Keep every {} in one place, and give each of them a name that a reader can search for at once.\n"
    files = {f".claude/rules/{name}.md": rule.format(name) for name in ("route", "query")}
    files |= {f".cursor/rules/{name}.mdc": f"{rule.format(name)}- Always.\n" for name in ("route", "query")}
    assert [fixes for message, fixes in causes(project, files) if "copies" in message] == [["make them equal"] * 2]


def test_a_dead_step_of_a_procedure_is_not_simply_to_be_removed(project):
    files = {"Makefile": "test:\n\t@true\n", ".claude/commands/ship.md": "```sh\nmake publish\n```\n"}
    assert [fixes for _, fixes in causes(project, files)] == [[None]]


def test_an_item_with_lines_under_it_is_not_to_be_removed_alone(project):
    text = "- `src/books.py`: books\n- `src/fines.py`: fines\n  - Counted in cents\n- `src/dues.py`: dues\n"
    found = causes(project, {"src/books.py": "", "AGENTS.md": text})
    assert [fixes for _, fixes in found] == [[None], ["remove the line"]]


def test_a_shared_first_word_makes_no_two_targets_alike(project):
    files = {"Makefile": "test-uns test-s7comm:\n\t@true\n", "AGENTS.md": "```sh\nmake test-s7\n```\n"}
    assert [fixes for _, fixes in causes(project, files)] == [[None]]


def test_descriptions_that_are_too_long_are_one_finding(project):
    skill = "---\nname: {}\ndescription: {}\n---\n"
    files = {f".agents/skills/{name}/SKILL.md": skill.format(name, name * 400) for name in ("ship", "audit")}
    assert causes(project, files) == [
        ("The description of each of these skills is over 1,024 characters.", ["shorten it"] * 2)
    ]
